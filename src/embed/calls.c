/* calls.c: the host calls Scheme, and Scheme calls the host. */
#include "base/array.h"
#include "bind/handle.h"
#include "bind/runtime.h"
#include "embed/barrier.h"
#include "embed/engine.h"
#include "embed/value.h"

/* *RESULT is written last, since it may be one of the arguments. */
static pipit_status deliver(pipit_status status, pipit_value value, pipit_value *result) {
  if (result) *result = status == PIPIT_OK ? value : pipit_nothing();
  return status;
}

pipit_status pipit_eval(pipit_engine *engine, const char *source, pipit_value *result) {
  pipit_status status = pipit_check_entry(__func__, engine, source != NULL);
  const pipit_value request[] = {pipit_string(source), pipit_boolean(result != NULL)};
  pipit_value value = pipit_nothing();
  if (status == PIPIT_OK)
    status = pipit_ask(__func__, "host-eval", PIPIT_COUNT_OF(request), request, &value);
  return deliver(status, value, result);
}

pipit_status pipit_call(pipit_engine *engine, const char *name, int count,
                        const pipit_value *arguments, pipit_value *result) {
  pipit_status status = pipit_check_entry(__func__, engine, name && count >= 0);
  const pipit_value request[] = {pipit_symbol(name), pipit_list(arguments, (size_t)count),
                                 pipit_boolean(result != NULL)};
  pipit_value value = pipit_nothing();
  if (status == PIPIT_OK)
    status = pipit_ask(__func__, "host-call", PIPIT_COUNT_OF(request), request, &value);
  return deliver(status, value, result);
}

pipit_status pipit_send(pipit_engine *engine, const char *type, int count,
                        const pipit_value *arguments) {
  const pipit_status status = pipit_check_entry(__func__, engine, type && count >= 0);
  if (status != PIPIT_OK) return status;
  const pipit_value request[] = {pipit_symbol(type), pipit_list(arguments, (size_t)count)};
  return pipit_ask(__func__, "host-send", PIPIT_COUNT_OF(request), request, NULL);
}

/* One of the host's functions.  Scheme keeps it in a bytevector that no game can reach. */
typedef struct {
  pipit_engine *engine;
  pipit_function *function;
  void *data;
} callback;

typedef struct {
  pipit_invocation call;
  SCM value, error;
} frame;

static _Thread_local frame *running;

static SCM invoke(SCM name, SCM bytes, SCM arguments) {
  callback target;
  memcpy(&target, pipit_to_bytes(bytes, sizeof target), sizeof target);
  if (target.engine != pipit_current_engine())
    scm_misc_error(NULL, "~A: the engine that defined this is gone", scm_list_1(name));
  pipit_runtime_get(); /* Raises an error on another thread. */
  const pipit_value list = pipit_export_value(arguments);
  frame own = {{target.engine, target.data, (int)list.as.list.count, list.as.list.items},
               SCM_UNSPECIFIED,
               SCM_BOOL_F};
  running = &own;
  pipit_call_back(target.function, &own.call);
  running = NULL;
  if (scm_is_true(own.error)) scm_misc_error(NULL, "~A: ~A", scm_list_2(name, own.error));
  return own.value;
}

typedef struct {
  const char *procedure, *name, *parameters, *documentation;
  callback target;
} offer;

static SCM make_offer(void *data) {
  static SCM invoker = SCM_BOOL_F;
  if (scm_is_false(invoker)) invoker = scm_c_make_gsubr("call-host", 3, 0, 0, (scm_t_subr)invoke);
  const offer *const it = data;
  const pipit_value parts[] = {
      pipit_symbol(it->name), pipit_string(it->parameters),
      it->documentation ? pipit_string(it->documentation) : pipit_boolean(false),
      it->target.function ? pipit_bytevector(&it->target, sizeof it->target)
                          : pipit_boolean(false)};
  return scm_apply_1(scm_c_public_ref("pipit host functions", it->procedure), invoker,
                     pipit_import_value(pipit_list(parts, PIPIT_COUNT_OF(parts))));
}

pipit_status pipit_define(pipit_engine *engine, const char *name, const char *parameters,
                          const char *documentation, pipit_function *function, void *data) {
  const pipit_status status = pipit_check_entry(__func__, engine, name && parameters && function);
  offer it = {"define-host-function!", name, parameters, documentation, {engine, function, data}};
  return status == PIPIT_OK ? pipit_enter(make_offer, &it) : status;
}

pipit_status pipit_listen(pipit_engine *engine, const char *type, const char *parameters,
                          pipit_function *function, void *data) {
  const pipit_status status =
      pipit_check_entry(__func__, engine, type && (parameters || !function));
  offer it = {
      "set-host-listener!", type, function ? parameters : "", NULL, {engine, function, data}};
  return status == PIPIT_OK ? pipit_enter(make_offer, &it) : status;
}

static pipit_status check_running(const char *who, const pipit_invocation *call) {
  if (running && call == &running->call) return PIPIT_OK;
  return pipit_fail(PIPIT_ERROR_ARGUMENT, "%s: this is not the call that is running here", who);
}

pipit_status pipit_return(const pipit_invocation *call, pipit_value value) {
  pipit_status status = check_running(__func__, call);
  if (status != PIPIT_OK) return status;
  status = pipit_check_value(__func__, value);
  if (status == PIPIT_OK) running->value = pipit_import_value(value);
  running->error = status == PIPIT_OK ? SCM_BOOL_F : pipit_from_text(pipit_last_error());
  return status;
}

pipit_status pipit_return_error(const pipit_invocation *call, const char *message) {
  const pipit_status status = check_running(__func__, call);
  if (status != PIPIT_OK) return status;
  running->error = pipit_from_text(message ? message : "failed");
  return message ? PIPIT_OK : pipit_fail(PIPIT_ERROR_ARGUMENT, "%s: MESSAGE is null", __func__);
}

static SCM revoke_handles(void *object) {
  pipit_revoke_handles(object);
  return SCM_UNSPECIFIED;
}

pipit_status pipit_revoke(pipit_engine *engine, const void *object) {
  const pipit_status status = running && object ? pipit_check_owner(__func__, engine)
                                                : pipit_check_entry(__func__, engine, object);
  if (status != PIPIT_OK) return status;
  if (!running) return pipit_enter(revoke_handles, (void *)object);
  pipit_revoke_handles(object);
  return PIPIT_OK;
}
