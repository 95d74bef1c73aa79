/* log.h: levelled messages on standard error.  Any thread may log. */
#pragma once

#include <stdbool.h>

typedef enum {
  PIPIT_LOG_TRACE,
  PIPIT_LOG_DEBUG,
  PIPIT_LOG_INFO,
  PIPIT_LOG_WARN,
  PIPIT_LOG_ERROR,
  PIPIT_LOG_FATAL
} pipit_log_level;

#ifdef PIPIT_RELEASE
#define PIPIT_LOG_FLOOR PIPIT_LOG_INFO
#else
#define PIPIT_LOG_FLOOR PIPIT_LOG_TRACE
#endif

/* Logs printf-style at LEVEL, one of TRACE to FATAL.  Below the floor it compiles to nothing. */
#define PIPIT_LOG(level, ...)                                                                      \
  (PIPIT_LOG_##level >= PIPIT_LOG_FLOOR ? pipit_log(PIPIT_LOG_##level, __VA_ARGS__) : (void)0)

__attribute__((format(printf, 2, 3))) void pipit_log(pipit_log_level level, const char *format,
                                                     ...);

/* Hides messages below LEVEL.  Errors and fatal errors show whatever the level. */
void pipit_log_set_level(pipit_log_level level);
pipit_log_level pipit_log_get_level(void);
bool pipit_log_shows(pipit_log_level level);

/* Has HANDLER, or nothing if it is null, called after each fatal message. */
void pipit_log_on_fatal(void (*handler)(void));
