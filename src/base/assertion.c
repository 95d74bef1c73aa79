#include "base/assertion.h"

#include "base/log.h"

#include <signal.h>
#include <stdlib.h>

void pipit_assertion_failed(const char *expression, const char *file, int line) {
  PIPIT_LOG(FATAL, "%s:%d: assertion failed: %s", file, line, expression);
  raise(SIGTRAP);
  abort();
}
