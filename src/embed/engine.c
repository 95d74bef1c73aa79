/* engine.c: an engine's life, and its loop.  The work is done in (pipit host api). */
#include "embed/engine.h"

#include "base/array.h"
#include "base/log.h"
#include "bind/handle.h"
#include "bind/runtime.h"
#include "embed/barrier.h"
#include "embed/boot.h"
#include "embed/value.h"

#include <stdlib.h>

#define FIRST_CONFIG_SIZE (offsetof(pipit_config, seed) + sizeof(uint64_t))

static pipit_config settings;
static bool session_open;
static pipit_value latest_result; /* The collector sees it here, and keeps what it points to. */

/* A newer host's config is longer than ours, and is as good if the rest is zero. */
static const char *read_config(const pipit_config *given, pipit_config *out) {
  *out = (pipit_config){0};
  if (!given) return NULL;
  if (given->size < FIRST_CONFIG_SIZE || given->size > 4096)
    return "set the config's size to sizeof(pipit_config)";
  for (size_t i = sizeof *out; i < given->size; i++)
    if (((const char *)given)[i]) return "the config asks for what only a newer library has";
  memcpy(out, given, given->size < sizeof *out ? given->size : sizeof *out);
  if ((unsigned)out->graphics > PIPIT_GRAPHICS_NONE) return "the config's graphics are unknown";
  if (out->graphics == PIPIT_GRAPHICS_HOST && !out->gl_loader)
    return "PIPIT_GRAPHICS_HOST needs a gl_loader";
  return out->repl_address && !out->repl ? "the config has a repl_address but no repl" : NULL;
}

static SCM begin(void *unused) {
  (void)unused;
  pipit_boot();
  pipit_fit_stack_limit();
  pipit_runtime_get()->host_gl = settings.gl_loader;
  return scm_call_0(scm_c_public_ref("pipit host forget", "note-beginning!"));
}

static SCM flush_ports(void *unused) {
  (void)unused;
  return scm_flush_all_ports();
}

static SCM close_session(void *unused) {
  (void)unused;
  return scm_call_0(scm_c_public_ref("pipit host api", "host-close"));
}

static SCM forget(void *unused) {
  (void)unused;
  pipit_revoke_all_handles();
  return scm_call_0(scm_c_public_ref("pipit host forget", "forget-game!"));
}

/* Each step is taken even if the one before has failed. */
static pipit_status end(void) {
  const pipit_status closed = session_open ? pipit_enter(close_session, NULL) : PIPIT_OK;
  const pipit_status forgotten = pipit_enter(forget, NULL);
  session_open = false;
  latest_result = pipit_nothing();
  return forgotten != PIPIT_OK ? forgotten : closed;
}

static SCM open_session(void *unused) {
  (void)unused;
  static const char *const graphics[] = {"window", "offscreen", "host", "none"};
  const SCM repl =
      settings.repl_address ? pipit_from_text(settings.repl_address) : scm_from_bool(settings.repl);
  const SCM open = scm_c_public_ref("pipit host api", "host-open");
  session_open = true;
  return scm_call_5(open, scm_from_utf8_symbol(graphics[settings.graphics]), repl,
                    scm_from_bool(settings.reload), scm_from_bool(settings.tools),
                    settings.seed ? scm_from_uint64(settings.seed) : SCM_BOOL_F);
}

typedef struct {
  const char *name;
  pipit_value arguments;
  bool wants_result;
} request;

static SCM answer(void *data) {
  const request *const asked = data;
  const SCM arguments = pipit_import_value(asked->arguments);
  if (!session_open) open_session(NULL);
  const SCM value = scm_apply_0(scm_c_public_ref("pipit host api", asked->name), arguments);
  if (asked->wants_result) latest_result = pipit_export_value(value);
  return value;
}

pipit_status pipit_ask(const char *who, const char *name, size_t count,
                       const pipit_value *arguments, pipit_value *result) {
  pipit_status status = PIPIT_OK;
  for (size_t i = 0; status == PIPIT_OK && i < count; i++)
    status = pipit_check_value(who, arguments[i]);
  if (status == PIPIT_OK)
    status = pipit_enter(answer, &(request){name, pipit_list(arguments, count), result != NULL});
  if (status == PIPIT_OK && result) *result = latest_result;
  return status;
}

const char *pipit_version(void) { return PACKAGE_VERSION; }

static pipit_status dismantle(void) {
  const pipit_status status = end();
  pipit_hand_over_log(NULL, NULL);
  pipit_log_set_level(PIPIT_LOG_INFO);
  pipit_release_engine();
  return status;
}

pipit_status pipit_create(const pipit_config *config, pipit_engine **out) {
  if (!out) return pipit_fail(PIPIT_ERROR_ARGUMENT, "pipit_create: OUT is null");
  *out = NULL;
  pipit_config wanted;
  const char *const fault = read_config(config, &wanted);
  if (fault) return pipit_fail(PIPIT_ERROR_ARGUMENT, "pipit_create: %s", fault);
  pipit_engine *const engine = pipit_claim_engine();
  if (!engine) return pipit_fail(PIPIT_ERROR_ARGUMENT, "pipit_create: an engine exists already");
  settings = wanted;
  pipit_hand_over_log(settings.log, settings.log_data);
  pipit_status status = pipit_enter(begin, NULL);
  /* Otherwise the session waits until it is needed, which for a command it never is. */
  if (status == PIPIT_OK && settings.repl) status = pipit_enter(open_session, NULL);
  settings.repl_address = NULL;
  if (status == PIPIT_OK) {
    *out = engine;
    return PIPIT_OK;
  }
  char *const cause = strdup(pipit_last_error());
  dismantle();
  pipit_fail(status, "%s", cause ? cause : "out of memory");
  free(cause);
  return status;
}

pipit_status pipit_destroy(pipit_engine *engine) {
  if (!engine) return PIPIT_OK;
  const pipit_status status = pipit_check_entry(__func__, engine, true);
  return status == PIPIT_OK ? dismantle() : status;
}

pipit_status pipit_load(pipit_engine *engine, const char *path) {
  const pipit_status status = pipit_check_entry(__func__, engine, path != NULL);
  const pipit_value name = pipit_string(path);
  return status == PIPIT_OK ? pipit_ask(__func__, "host-load", 1, &name, NULL) : status;
}

pipit_status pipit_run(pipit_engine *engine) {
  const pipit_status status = pipit_check_entry(__func__, engine, true);
  if (status != PIPIT_OK) return status;
  if (settings.graphics == PIPIT_GRAPHICS_HOST)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "pipit_run: the context's owner must own the loop too");
  return pipit_ask(__func__, "host-run", 0, NULL, NULL);
}

pipit_status pipit_update(pipit_engine *engine, double seconds) {
  const pipit_status status = pipit_check_entry(__func__, engine, true);
  if (status != PIPIT_OK) return status;
  if (seconds != PIPIT_REAL_TIME && !(seconds >= 0 && isfinite(seconds)))
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "pipit_update: the time is negative or not finite");
  const pipit_value span = seconds >= 0 ? pipit_number(seconds) : pipit_boolean(false);
  return pipit_ask(__func__, "host-update", 1, &span, NULL);
}

pipit_status pipit_render(pipit_engine *engine) {
  const pipit_status status = pipit_check_entry(__func__, engine, true);
  return status == PIPIT_OK ? pipit_ask(__func__, "host-render", 0, NULL, NULL) : status;
}

pipit_status pipit_set_target(pipit_engine *engine, uint32_t framebuffer, int width, int height,
                              double scale) {
  const pipit_status status = pipit_check_entry(__func__, engine, true);
  if (status != PIPIT_OK) return status;
  if (settings.graphics != PIPIT_GRAPHICS_HOST)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "pipit_set_target: this is for PIPIT_GRAPHICS_HOST");
  if (width < 0 || height < 0 || width > PIPIT_MAX_IMAGE_SIDE || height > PIPIT_MAX_IMAGE_SIDE ||
      !(scale >= 1.0 / 16 && scale <= 16))
    return pipit_fail(PIPIT_ERROR_ARGUMENT,
                      "pipit_set_target: sides are from 0 to %d, and the scale from 1/16 to 16",
                      PIPIT_MAX_IMAGE_SIDE);
  const pipit_value target[] = {pipit_integer(framebuffer), pipit_integer(width),
                                pipit_integer(height), pipit_number(scale)};
  return pipit_ask(__func__, "host-set-target", PIPIT_COUNT_OF(target), target, NULL);
}

void pipit_request_quit(pipit_engine *engine) {
  if (engine && engine == pipit_current_engine()) pipit_runtime_request_quit();
}

bool pipit_has_quit(pipit_engine *engine, int *exit_status) {
  const bool exists = engine && engine == pipit_current_engine();
  if (exit_status) *exit_status = exists ? pipit_runtime_exit_status() : EXIT_FAILURE;
  return !exists || pipit_runtime_has_quit();
}

typedef struct {
  int count;
  const char *const *arguments;
  int exit_status;
} command_line;

static SCM run_command(void *data) {
  command_line *const line = data;
  SCM arguments = SCM_EOL;
  for (int i = line->count; i-- > 0;)
    arguments = scm_cons(pipit_from_text(line->arguments[i]), arguments);
  const SCM status = scm_call_1(scm_c_public_ref("pipit command", "run-command"), arguments);
  line->exit_status = scm_to_int(status);
  return status;
}

pipit_status pipit_run_command(pipit_engine *engine, int count, const char *const *arguments,
                               int *exit_status) {
  bool complete = exit_status && count >= 0 && (arguments || count == 0);
  for (int i = 0; complete && i < count; i++) complete = arguments[i] != NULL;
  pipit_status status = pipit_check_entry(__func__, engine, complete);
  if (status != PIPIT_OK || !complete) return status;
  if (session_open)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "pipit_run_command: the engine is in use already");
  command_line line = {count, arguments, EXIT_FAILURE};
  status = pipit_enter(run_command, &line);
  *exit_status = line.exit_status;
  if (status == PIPIT_OK) pipit_enter(flush_ports, NULL); /* Nobody may be reading. */
  const pipit_status ended = end(), begun = pipit_enter(begin, NULL);
  if (status != PIPIT_OK) return status;
  return ended != PIPIT_OK ? ended : begun;
}
