#include "format/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* The message is kept to tell whether a plain pipit_fail has come since. */
static _Thread_local struct {
  char message[512];
  uint32_t line;
} last;

pipit_status pipit_fail_at(uint32_t line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(last.message, sizeof last.message, format, arguments);
  va_end(arguments);
  last.line = line;
  return pipit_fail(PIPIT_ERROR_FORMAT, "%s", last.message);
}

uint32_t pipit_last_error_line(void) {
  return strcmp(last.message, pipit_last_error()) == 0 ? last.line : 0;
}
