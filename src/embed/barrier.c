#include "embed/barrier.h"

#include "base/log.h"
#include "bind/runtime.h"
#include "bind/thread.h"

#include <libguile/bdw-gc.h>
#include <stdatomic.h>

static atomic_uintptr_t last_serial;
static pipit_engine *_Atomic current;
static _Thread_local const pipit_engine *owned;
static _Thread_local bool entered;
static _Thread_local locale_t host_locale;
static pipit_logger *host_logger;

pipit_engine *pipit_claim_engine(void) {
  /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is never followed. */
  pipit_engine *const engine = (pipit_engine *)++last_serial, *none = NULL;
  if (!atomic_compare_exchange_strong(&current, &none, engine)) return NULL;
  owned = engine;
  return engine;
}

void pipit_release_engine(void) {
  owned = NULL;
  current = NULL;
}

pipit_engine *pipit_current_engine(void) { return current; }

static pipit_status refuse(const char *who, const char *cause) {
  return pipit_fail(PIPIT_ERROR_ARGUMENT, "%s: %s", who, cause);
}

pipit_status pipit_check_owner(const char *who, const pipit_engine *engine) {
  if (!engine) return refuse(who, "the engine is null");
  if (engine != current) return refuse(who, "the engine has been destroyed");
  return engine == owned ? PIPIT_OK : refuse(who, "this is not the engine's thread");
}

pipit_status pipit_check_entry(const char *who, const pipit_engine *engine, bool complete) {
  const pipit_status status = pipit_check_owner(who, engine);
  if (status != PIPIT_OK) return status;
  if (entered) return refuse(who, "a callback cannot enter the engine again");
  return complete ? PIPIT_OK : refuse(who, "an argument is null, or a count is negative");
}

typedef struct {
  scm_t_catch_body body;
  void *data;
  bool starts_guile;
  pipit_status status;
} guarded_call;

static SCM note_failure(void *data, SCM key, SCM arguments) {
  guarded_call *const call = data;
  /* In case that putting it into words fails too. */
  call->status = pipit_fail(PIPIT_ERROR_SCRIPT, "an error that cannot be printed");
  if (scm_is_eq(key, scm_from_utf8_symbol("pipit-failure"))) {
    call->status =
        pipit_fail((pipit_status)scm_to_signed_integer(scm_car(arguments), 1, PIPIT_ERROR_SCRIPT),
                   "%s", pipit_to_text(scm_cadr(arguments)));
  } else {
    const SCM port = scm_open_output_string();
    scm_print_exception(port, SCM_BOOL_F, key, arguments);
    pipit_fail(PIPIT_ERROR_SCRIPT, "%s", pipit_to_text(scm_get_output_string(port)));
  }
  return SCM_UNSPECIFIED;
}

static void *catch_all(void *data) {
  guarded_call *const call = data;
  /* Guile takes its first thread to last for ever.  If that one ended, the collector would go on
     signalling it, and abort. */
  if (call->starts_guile) SCM_I_THREAD_DATA(scm_current_thread())->needs_unregister = 1;
  scm_internal_catch(SCM_BOOL_T, call->body, call->data, note_failure, call);
  return NULL;
}

pipit_status pipit_enter(scm_t_catch_body body, void *data) {
  guarded_call call = {body, data, !GC_is_init_called(), PIPIT_OK};
  entered = true;
  host_locale = pipit_use_engine_locale();
  scm_with_guile(catch_all, &call); /* It is a barrier to continuations too. */
  pipit_runtime_give_back_gl();
  uselocale(host_locale);
  entered = false;
  return call.status;
}

void pipit_call_back(pipit_function *function, const pipit_invocation *call) {
  pipit_runtime_give_back_gl();
  uselocale(host_locale);
  function(call);
  host_locale = pipit_use_engine_locale();
}

static void log_for_host(pipit_log_level level, const char *message, void *data) {
  const locale_t ours = uselocale(entered ? host_locale : LC_GLOBAL_LOCALE);
  host_logger(level, message, data);
  uselocale(ours);
}

void pipit_hand_over_log(pipit_logger *logger, void *data) {
  if (logger) host_logger = logger;
  pipit_log_redirect(logger ? log_for_host : NULL, data);
}
