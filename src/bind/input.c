/* input.c: the state of the keyboard, the mouse and the gamepads, for Scheme. */
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "platform/names.h"

static pipit_input *the_input(void) { return pipit_runtime_get()->input; }

static pipit_device to_device(SCM device) {
  return (pipit_device)scm_to_unsigned_integer(device, PIPIT_KEYBOARD, PIPIT_PAD);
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
          "Apply the tick's next press or release.  Return (PRESS? DEVICE PAD CODE), or #f.") {
  pipit_event event;
  if (!pipit_input_next(the_input(), &event)) return SCM_BOOL_F;
  return scm_list_4(scm_from_bool(event.type == PIPIT_EVENT_PRESS),
                    scm_from_uint(event.button.device), scm_from_int32(event.button.pad),
                    scm_from_int32(event.button.code));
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
