/* event.c: the event bus, for Scheme. */
#include "bind/primitive.h"
#include "bind/runtime.h"

/* Marks the events whose data is a Scheme value. */
static const char from_scheme;

/* The procedures that the bus points to, by subscription, out of the collector's reach. */
static SCM listeners(void) {
  static SCM table = SCM_BOOL_F;
  if (scm_is_false(table)) table = scm_gc_protect_object(scm_c_make_hash_table(31));
  return table;
}

static bool call_listener(const pipit_event *event, void *procedure) {
  const SCM data = event->dispatcher == &from_scheme ? SCM_PACK_POINTER(event->data)
                   : event->text                     ? pipit_from_text(event->text)
                                                     : SCM_BOOL_F;
  return scm_is_true(scm_call_8(SCM_PACK_POINTER(procedure), scm_from_uint(event->button.device),
                                scm_from_int32(event->button.pad),
                                scm_from_int32(event->button.code), scm_from_int32(event->position),
                                scm_from_double(event->x), scm_from_double(event->y),
                                scm_from_double(event->z), data));
}

PRIMITIVE(add_listener, "%listen", 2, (SCM type, SCM procedure),
          "Call PROCEDURE with the device, pad, code, position, x, y, z and data of each\n"
          "event of TYPE.  It consumes the event by returning true.  Return an id for %unlisten.") {
  const SCM id = scm_from_uint64(pipit_bus_listen(&pipit_runtime_get()->bus, scm_to_uint32(type),
                                                  call_listener, SCM_UNPACK_POINTER(procedure)));
  scm_hashv_set_x(listeners(), id, procedure);
  return id;
}

PRIMITIVE(remove_listener, "%unlisten", 1, (SCM id), "End the subscription ID, if it is live.") {
  pipit_bus *const bus = &pipit_runtime_get()->bus;
  if (scm_is_true(scm_hashv_remove_x(listeners(), id))) pipit_bus_unlisten(bus, scm_to_uint64(id));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(dispatch, "%dispatch", 9,
          (SCM type, SCM device, SCM pad, SCM code, SCM position, SCM x, SCM y, SCM z, SCM data),
          "Dispatch an event of TYPE with these parts.  Return true if it was consumed.\n"
          "POSITION is where a key is on the keyboard, or 0.") {
  const pipit_bus *const bus = &pipit_runtime_get()->bus;
  const pipit_event event = {
      .type = scm_to_uint32(type),
      .button = {(pipit_device)scm_to_unsigned_integer(device, PIPIT_KEYBOARD, PIPIT_ACTION),
                 (int32_t)scm_to_signed_integer(pad, 0, PIPIT_MAX_PADS - 1), scm_to_int32(code)},
      .position = scm_to_int32(position),
      .x = pipit_to_float(x),
      .y = pipit_to_float(y),
      .z = pipit_to_float(z),
      .text = scm_is_string(data) ? pipit_to_text(data) : NULL,
      .dispatcher = &from_scheme,
      .data = SCM_UNPACK_POINTER(data)};
  return scm_from_bool(pipit_bus_dispatch(bus, &event));
}

PRIMITIVE(event_types, "%event-types", 0, (void),
          "Return the names of the engine's own types of event, in the order of their numbers.") {
  static const char *const names[PIPIT_EVENT_CUSTOM] = {
      [PIPIT_EVENT_WINDOW_MOVED] = "window-moved",
      [PIPIT_EVENT_WINDOW_RESIZED] = "window-resized",
      [PIPIT_EVENT_FOCUS_GAINED] = "focus-gained",
      [PIPIT_EVENT_FOCUS_LOST] = "focus-lost",
      [PIPIT_EVENT_WINDOW_CLOSE] = "window-close",
      [PIPIT_EVENT_PRESS] = "press",
      [PIPIT_EVENT_RELEASE] = "release",
      [PIPIT_EVENT_REPEAT] = "repeat",
      [PIPIT_EVENT_TEXT] = "text",
      [PIPIT_EVENT_MOUSE_MOVED] = "mouse-moved",
      [PIPIT_EVENT_WHEEL] = "wheel",
      [PIPIT_EVENT_PAD_AXIS] = "pad-axis",
      [PIPIT_EVENT_PAD_ADDED] = "pad-added",
      [PIPIT_EVENT_PAD_REMOVED] = "pad-removed",
      [PIPIT_EVENT_PAD_SENSOR] = "pad-sensor",
      [PIPIT_EVENT_COMPOSITION] = "composition",
      [PIPIT_EVENT_TOUCH_MOVED] = "touch-moved",
      [PIPIT_EVENT_AXIS_SET] = "axis-set",
  };
  SCM list = SCM_EOL;
  for (size_t i = PIPIT_EVENT_CUSTOM; i-- > 0;)
    list = scm_cons(scm_from_utf8_symbol(names[i]), list);
  return list;
}
