#include "base/log.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct {
  const char *name, *color;
} levels[] = {{"trace", "90"}, {"debug", "36"}, {"info", "32"},
              {"warn", "33"},  {"error", "31"}, {"fatal", "1;31"}};

static _Atomic pipit_log_level threshold = PIPIT_LOG_INFO;
static void (*_Atomic fatal_handler)(void);

static pthread_mutex_t sink_lock = PTHREAD_MUTEX_INITIALIZER;
static pipit_logger *sink;
static void *sink_data;

void pipit_log_redirect(pipit_logger *logger, void *data) {
  pthread_mutex_lock(&sink_lock);
  sink = logger;
  sink_data = data;
  pthread_mutex_unlock(&sink_lock);
}

void pipit_log_set_level(pipit_log_level level) {
  threshold = level < PIPIT_LOG_ERROR ? level : PIPIT_LOG_ERROR;
}

pipit_log_level pipit_log_get_level(void) { return threshold; }

bool pipit_log_shows(pipit_log_level level) {
  return level >= PIPIT_LOG_FLOOR && level >= threshold;
}

void pipit_log_on_fatal(void (*handler)(void)) { fatal_handler = handler; }

static bool wants_color(void) {
  const char *const refusal = getenv("NO_COLOR"), *const terminal = getenv("TERM");
  return isatty(STDERR_FILENO) && !(refusal && *refusal) &&
         !(terminal && strcmp(terminal, "dumb") == 0);
}

/* Messages quote file names, which must not be able to steer the terminal. */
static void blank_controls(char *text) {
  for (; *text; text++)
    if ((unsigned char)*text < ' ' && *text != '\n' && *text != '\t') *text = '?';
}

static bool send_to_sink(pipit_log_level level, const char *text) {
  pthread_mutex_lock(&sink_lock);
  const bool taken = sink != NULL;
  if (taken) sink(level, text, sink_data);
  pthread_mutex_unlock(&sink_lock);
  return taken;
}

static void print(pipit_log_level level, const char *text) {
  if (wants_color())
    fprintf(stderr, "\033[%sm%s:\033[0m %s\n", levels[level].color, levels[level].name, text);
  else
    fprintf(stderr, "%s: %s\n", levels[level].name, text);
}

void pipit_log(pipit_log_level level, const char *format, ...) {
  if (!pipit_log_shows(level)) return;
  char *text = NULL;
  va_list arguments;
  va_start(arguments, format);
  if (vasprintf(&text, format, arguments) < 0) text = NULL;
  va_end(arguments);
  if (text) blank_controls(text);

  const char *const shown = text ? text : format;
  if (!send_to_sink(level, shown)) print(level, shown);
  free(text);

  void (*const handler)(void) = fatal_handler;
  if (level == PIPIT_LOG_FATAL && handler) handler();
}
