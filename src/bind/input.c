/* input.c: the state of the keyboard, the mouse and the gamepads, for Scheme. */
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "platform/names.h"

#include <string.h>

static pipit_input *the_input(void) { return pipit_runtime_get()->input; }

static pipit_device to_device(SCM device) {
  return (pipit_device)scm_to_unsigned_integer(device, PIPIT_KEYBOARD, PIPIT_ACTION);
}

static pipit_button_state state_of(SCM device, SCM pad, SCM code) {
  const pipit_button button = {
      to_device(device), scm_is_false(pad) ? PIPIT_ANY_PAD : scm_to_int32(pad), scm_to_int32(code)};
  return pipit_input_button(the_input(), button);
}

static SCM from_code(int32_t code) {
  return code == PIPIT_NO_CODE ? SCM_BOOL_F : scm_from_int32(code);
}

static SCM from_point(pipit_point point) {
  return scm_values_2(scm_from_double(point.x), scm_from_double(point.y));
}

PRIMITIVE(begin_input_tick, "%begin-input-tick!", 0, (void), "Give the queued events to a tick.") {
  pipit_input_begin_tick(the_input());
  return SCM_UNSPECIFIED;
}

PRIMITIVE(next_input, "%next-input!", 0, (void),
          "Apply the tick's next input.  Return (TYPE DEVICE PAD CODE PLACE X Y MORE), or #f.\n"
          "PLACE is the code of the key that a US keyboard has where this one is, or #f.\n"
          "MORE is a composition's text, or whether a release is cancelled.") {
  pipit_event event;
  if (!pipit_input_next(the_input(), &event)) return SCM_BOOL_F;
  const int32_t place = event.position ? pipit_us_key_at(event.position) : event.button.code;
  return scm_list_n(scm_from_uint32(event.type), scm_from_uint(event.button.device),
                    scm_from_int32(event.button.pad), scm_from_int32(event.button.code),
                    from_code(place), scm_from_double(event.x), scm_from_double(event.y),
                    event.type == PIPIT_EVENT_COMPOSITION
                        ? pipit_from_text(event.text ? event.text : "")
                        : scm_from_bool(event.cancelled),
                    SCM_UNDEFINED);
}

PRIMITIVE(hide_input, "%hide-input!", 0, (void), "Hide the latest press or wheel from polling.") {
  pipit_input_hide_latest(the_input());
  return SCM_UNSPECIFIED;
}

PRIMITIVE(lend_mouse, "%lend-mouse!", 1, (SCM finger),
          "Have FINGER act as the mouse until it lifts.") {
  pipit_input_lend_mouse(the_input(), scm_to_int32(finger));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(is_held, "%held?", 3, (SCM device, SCM pad, SCM code),
          "Return true if button CODE of DEVICE is down on PAD, or on any if that is #f.") {
  return scm_from_bool(state_of(device, pad, code).held);
}

PRIMITIVE(was_pressed, "%pressed?", 3, (SCM device, SCM pad, SCM code),
          "Return true if button CODE of DEVICE and PAD went down in this tick.") {
  return scm_from_bool(state_of(device, pad, code).presses);
}

PRIMITIVE(was_released, "%released?", 3, (SCM device, SCM pad, SCM code),
          "Return true if button CODE of DEVICE and PAD went up in this tick.") {
  return scm_from_bool(state_of(device, pad, code).releases);
}

PRIMITIVE(mouse, "%mouse", 0, (void), "Return the mouse's x and y on the game's screen.") {
  return from_point(pipit_input_mouse(the_input()));
}

PRIMITIVE(wheel, "%wheel", 0, (void), "Return the wheel's notches right and up in this tick.") {
  return from_point(pipit_input_wheel(the_input()));
}

PRIMITIVE(axis, "%axis", 2, (SCM pad, SCM code), "Return the value of axis CODE of PAD.") {
  return scm_from_double(pipit_input_axis(the_input(), scm_to_int32(pad), scm_to_int32(code)));
}

PRIMITIVE(finger_position, "%finger", 1, (SCM finger),
          "Return FINGER's x and y on the game's screen.") {
  return from_point(pipit_input_finger(the_input(), scm_to_int32(finger)));
}

PRIMITIVE(button_travel, "%travel", 2, (SCM pad, SCM code),
          "Return how far button CODE of PAD is pushed, or #f if it is no part of an axis.") {
  const float travel = pipit_input_travel(
      the_input(), (pipit_button){PIPIT_PAD, scm_to_int32(pad), scm_to_int32(code)});
  return travel < 0 ? SCM_BOOL_F : scm_from_double(travel);
}

PRIMITIVE(sensor_reading, "%sensor", 2, (SCM pad, SCM code),
          "Return (X Y Z) from sensor CODE of PAD, and have that sensor report from now on.") {
  const pipit_sensor sensor = (pipit_sensor)scm_to_unsigned_integer(code, 0, PIPIT_SENSORS - 1);
  const pipit_reading reading = pipit_input_sensor(the_input(), scm_to_int32(pad), sensor);
  if (pipit_runtime_get()->pads) pipit_pads_use_sensor(pipit_runtime_get()->pads, sensor);
  return scm_list_3(scm_from_double(reading.x), scm_from_double(reading.y),
                    scm_from_double(reading.z));
}

PRIMITIVE(rumble, "%rumble!", 4, (SCM pad, SCM low, SCM high, SCM seconds),
          "Run PAD's LOW and HIGH frequency motors for SECONDS.  Return true if it has them.") {
  pipit_pads *const pads = pipit_runtime_get()->pads;
  return scm_from_bool(pads && pipit_pads_rumble(pads, scm_to_int32(pad), pipit_to_float(low),
                                                 pipit_to_float(high), pipit_to_float(seconds)));
}

PRIMITIVE(local_key, "%local-key", 1, (SCM code),
          "Return the code of the user's key at the place of a US keyboard's key CODE.\n"
          "Return #f if a US keyboard has no such key.") {
  pipit_runtime_get();
  const int32_t position = pipit_us_key_position(scm_to_int32(code));
  if (pipit_us_key_at(position) != scm_to_int32(code) || !position) return SCM_BOOL_F;
  const int32_t local = pipit_local_key_at(position);
  return local == PIPIT_NO_CODE ? code : scm_from_int32(local);
}

PRIMITIVE(key_position, "%key-position", 1, (SCM code),
          "Return the position of a US keyboard's key CODE, or 0 if it has none.") {
  pipit_runtime_get();
  return scm_from_int32(pipit_us_key_position(scm_to_int32(code)));
}

PRIMITIVE(
    input_state, "%input-state", 1, (SCM earlier),
    "Return the state of input as a bytevector: EARLIER, if that is one with the same bytes.") {
  size_t size;
  const void *const bytes = pipit_input_save(the_input(), &size);
  if (scm_is_bytevector(earlier) && SCM_BYTEVECTOR_LENGTH(earlier) == size &&
      memcmp(SCM_BYTEVECTOR_CONTENTS(earlier), bytes, size) == 0)
    return earlier;
  return pipit_from_bytes(bytes, size);
}

PRIMITIVE(restore_input_state, "%restore-input-state!", 1, (SCM state),
          "Go back to STATE, which %input-state returned.") {
  const size_t size = scm_c_bytevector_length(state);
  if (!pipit_input_restore(the_input(), pipit_to_bytes(state, size), size))
    pipit_raise("this is not a state of input");
  return SCM_UNSPECIFIED;
}

PRIMITIVE(connected_pads, "%pads", 0, (void), "Return the numbers of the connected pads.") {
  SCM list = SCM_EOL;
  for (int32_t pad = PIPIT_MAX_PADS; pad-- > 0;)
    if (pipit_input_has_pad(the_input(), pad)) list = scm_cons(scm_from_int32(pad), list);
  return list;
}

PRIMITIVE(button_code, "%button-code", 2, (SCM device, SCM name),
          "Return the code of DEVICE's button with the string NAME, or #f.") {
  return from_code(pipit_button_code(to_device(device), pipit_to_text(name)));
}

PRIMITIVE(button_name, "%button-name", 2, (SCM device, SCM code),
          "Return the name of DEVICE's button CODE, as a string.") {
  pipit_runtime_get(); /* SDL names keys in a buffer that threads would share. */
  char name[PIPIT_NAME_SIZE];
  pipit_button_name((pipit_button){to_device(device), 0, scm_to_int32(code)}, name);
  return pipit_from_text(name);
}

PRIMITIVE(axis_code, "%axis-code", 1, (SCM name), "Return the code of the axis NAME, or #f.") {
  return from_code(pipit_axis_code(pipit_to_text(name)));
}

PRIMITIVE(axis_name, "%axis-name", 1, (SCM code), "Return the name of the axis CODE.") {
  return pipit_from_text(pipit_axis_name(scm_to_int32(code)));
}
