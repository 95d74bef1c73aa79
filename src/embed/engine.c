/* engine.c: pipit.h, and the barrier that keeps Scheme's jumps away from the host. */
#include "base/array.h"
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "embed/boot.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

struct pipit_engine {
  pthread_t thread;
};

static atomic_bool engine_exists;

typedef struct {
  scm_t_catch_body body;
  void *data;
  pipit_status status;
} guarded_call;

static SCM note_failure(void *data, SCM key, SCM arguments) {
  const SCM port = scm_open_output_string();
  scm_print_exception(port, SCM_BOOL_F, key, arguments);
  ((guarded_call *)data)->status =
      pipit_fail(PIPIT_ERROR_SCRIPT, "%s", pipit_to_text(scm_get_output_string(port)));
  return SCM_UNSPECIFIED;
}

static void *catch_all(void *data) {
  guarded_call *const call = data;
  scm_internal_catch(SCM_BOOL_T, call->body, call->data, note_failure, call);
  scm_flush_all_ports();
  return NULL;
}

static pipit_status call_scheme(scm_t_catch_body body, void *data) {
  guarded_call call = {body, data, PIPIT_OK};
  scm_with_guile(catch_all, &call);
  return call.status;
}

static SCM start(void *unused) {
  (void)unused;
  pipit_boot();
  pipit_runtime_get();
  return SCM_UNSPECIFIED;
}

static SCM reset(void *unused) {
  (void)unused;
  return scm_call_0(scm_c_public_ref("pipit reset", "reset-engine!"));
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

const char *pipit_version(void) { return PACKAGE_VERSION; }

pipit_status pipit_create(pipit_engine **out) {
  if (!out) return pipit_fail(PIPIT_ERROR_ARGUMENT, "pipit_create: OUT is null");
  if (atomic_exchange(&engine_exists, true))
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "pipit_create: an engine exists already");
  const pipit_status status = call_scheme(start, NULL);
  if (status != PIPIT_OK) {
    engine_exists = false;
    return status;
  }
  *out = pipit_allocate(sizeof **out);
  (*out)->thread = pthread_self();
  return PIPIT_OK;
}

void pipit_destroy(pipit_engine *engine) {
  if (!engine) return;
  call_scheme(reset, NULL);
  free(engine);
  engine_exists = false;
}

pipit_status pipit_run_command(pipit_engine *engine, int count, const char *const *arguments,
                               int *exit_status) {
  bool complete = engine && exit_status && count >= 0 && (arguments || count == 0);
  for (int i = 0; complete && i < count; i++) complete = arguments[i] != NULL;
  if (!complete) return pipit_fail(PIPIT_ERROR_ARGUMENT, "pipit_run_command: an argument is null");
  if (!pthread_equal(engine->thread, pthread_self()))
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "pipit_run_command: not the engine's thread");
  command_line line = {count, arguments, EXIT_FAILURE};
  const pipit_status status = call_scheme(run_command, &line);
  *exit_status = line.exit_status;
  return status;
}

void pipit_request_quit(pipit_engine *engine) {
  if (engine) pipit_runtime_request_quit();
}
