/* log.h: levelled messages, on standard error or for a host.  Any thread may log. */
#pragma once

#include "pipit.h"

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

/* Has LOGGER called with DATA for each message that shows, one at a time; or if it is null, has
   messages written to standard error.  The last logger is no longer running when this returns. */
void pipit_log_redirect(pipit_logger *logger, void *data);
