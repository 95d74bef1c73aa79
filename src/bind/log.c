/* log.c: the log, for Scheme.  Levels are numbers, from trace up.  Any thread may use these. */
#include "base/log.h"
#include "bind/primitive.h"

static pipit_log_level to_level(SCM level) {
  return (pipit_log_level)scm_to_unsigned_integer(level, PIPIT_LOG_TRACE, PIPIT_LOG_FATAL);
}

PRIMITIVE(write_log, "%log", 2, (SCM level, SCM text), "Log TEXT, as it is, at LEVEL.") {
  pipit_log(to_level(level), "%s", pipit_to_text(text));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(log_shows, "%log-shows?", 1, (SCM level), "Return true if messages at LEVEL show.") {
  return scm_from_bool(pipit_log_shows(to_level(level)));
}

PRIMITIVE(log_level, "%log-level", 0, (void), "Return the lowest level that shows.") {
  return scm_from_uint(pipit_log_get_level());
}

PRIMITIVE(set_log_level, "%set-log-level!", 1, (SCM level), "Hide messages below LEVEL.") {
  pipit_log_set_level(to_level(level));
  return SCM_UNSPECIFIED;
}
