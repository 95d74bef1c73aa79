/* host.h: for tests that are hosts, and have only pipit.h. */
#pragma once

#include "check.h"
#include "pipit.h"

#include <ftw.h>
#include <limits.h>
#include <unistd.h>

static pipit_engine *engine;
static char logged[16384], folder[64];

#define assert_ok(call)                                                                            \
  do {                                                                                             \
    if ((call) != PIPIT_OK) fail_msg("%s: %s", #call, pipit_last_error());                         \
  } while (0)

#define assert_fails(call, status, text)                                                           \
  do {                                                                                             \
    assert_int_equal(call, PIPIT_ERROR_##status);                                                  \
    assert_contains(pipit_last_error(), text);                                                     \
  } while (0)

/* SOURCE has a value that Scheme writes as TEXT. */
#define assert_gives(source, text) assert_string_equal(written(source), text)

static inline void keep_log(pipit_log_level level, const char *message, void *data) {
  const size_t used = strlen(data);
  snprintf((char *)data + used, sizeof logged - used, "%d %s\n", (int)level, message);
}

/* Makes ENGINE, which logs to LOGGED. */
static inline void start_with(pipit_config config) {
  config.size = sizeof config;
  config.log = keep_log;
  config.log_data = logged;
  logged[0] = '\0';
  assert_ok(pipit_create(&config, &engine));
}

static inline void start(void) { start_with((pipit_config){.graphics = PIPIT_GRAPHICS_NONE}); }

static inline void restart(void) {
  assert_ok(pipit_destroy(engine));
  start();
}

static inline pipit_value eval(const char *source) {
  pipit_value value;
  if (pipit_eval(engine, source, &value) != PIPIT_OK)
    fail_msg("%s: %s", source, pipit_last_error());
  return value;
}

static inline const char *written(const char *source) {
  char wrapped[2048];
  snprintf(wrapped, sizeof wrapped, "(object->string (let () %s))", source);
  return eval(wrapped).as.string.text;
}

static inline void tick(int count) {
  while (count-- > 0) assert_ok(pipit_update(engine, 1.0 / 60));
}

/* The path of NAME in a folder that lasts for this test.  It is good until the next call. */
static inline const char *scratch(const char *name) {
  static char path[PATH_MAX];
  if (!folder[0]) assert_non_null(mkdtemp(memcpy(folder, "/tmp/pipit-host-XXXXXX", 23)));
  snprintf(path, sizeof path, "%s/%s", folder, name);
  return path;
}

static inline const char *save(const char *name, const char *text) {
  FILE *const file = fopen(scratch(name), "w");
  assert_non_null(file);
  fputs(text, file);
  fclose(file);
  return scratch(name);
}

static inline int remove_entry(const char *path, const struct stat *info, int type,
                               struct FTW *place) {
  (void)info, (void)type, (void)place;
  return remove(path);
}

static inline int clean_up(void **state) {
  (void)state;
  pipit_destroy(engine);
  engine = NULL;
  if (folder[0]) nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  folder[0] = '\0';
  return 0;
}

#define H(name) cmocka_unit_test_teardown(name, clean_up)
