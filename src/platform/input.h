/* input.h: what is pressed, released and held in the current tick.

   Fed only by events, which wait in a queue until a tick takes them.  So each is seen by exactly
   one tick, in order, however many ticks a frame runs. */
#pragma once

#include "base/math2d.h"
#include "platform/event.h"

#define PIPIT_PAD_AXES 6
#define PIPIT_ANY_PAD (-1)

/* Each half of a stick's axes, and each trigger, is also a pad button.  Their codes start here, in
   the order of the axes, with the negative half first. */
#define PIPIT_FIRST_AXIS_BUTTON 21
#define PIPIT_AXIS_BUTTONS 10

typedef struct pipit_input pipit_input;

typedef struct {
  bool held;
  uint32_t presses, releases; /* In this tick. */
} pipit_button_state;

typedef struct {
  float x, y, z;
} pipit_reading;

/* Listens to BUS, which must outlive it. */
pipit_input *pipit_input_create(pipit_bus *bus);
void pipit_input_destroy(pipit_input *input);

/* Starts a tick, which owns the events queued so far.  Later ones wait for the next. */
void pipit_input_begin_tick(pipit_input *input);

/* Applies the tick's events up to the next that is more than a change of state, which it stores in
   *OUT: a press, release, repeat, text, composition, wheel, movement or set axis.  Its text lasts
   until the next tick.  Returns false once they are all applied.  Losing focus or a pad releases
   what was held. */
bool pipit_input_next(pipit_input *input, pipit_event *out);

/* Hides the latest event from pipit_input_next, if it is a press or the wheel, from
   pipit_input_button and pipit_input_wheel.  A button stays hidden until its next press. */
void pipit_input_hide_latest(pipit_input *input);

/* Has FINGER, which is down, move the mouse and hold its left button until it lifts, starting with
   this tick's next event.  Does nothing while another finger has the mouse. */
void pipit_input_lend_mouse(pipit_input *input, int32_t finger);

/* BUTTON's pad may be PIPIT_ANY_PAD. */
pipit_button_state pipit_input_button(const pipit_input *input, pipit_button button);

pipit_point pipit_input_mouse(const pipit_input *input);
pipit_point pipit_input_wheel(const pipit_input *input); /* Notches in this tick. */

/* Where FINGER is, or last was. */
pipit_point pipit_input_finger(const pipit_input *input, int32_t finger);

/* The mean of what SENSOR of PAD reported for the latest tick that had any report. */
pipit_reading pipit_input_sensor(const pipit_input *input, int32_t pad, pipit_sensor sensor);

/* How far the pad BUTTON is pushed, from 0 to 1, if it is part of an axis; or else -1. */
float pipit_input_travel(const pipit_input *input, pipit_button button);

/* Zero for a pad or an axis that does not exist. */
float pipit_input_axis(const pipit_input *input, int32_t pad, int32_t axis);
bool pipit_input_has_pad(const pipit_input *input, int32_t pad);

/* Returns INPUT's state between two ticks, with the events that wait, and stores its *SIZE.  The
   bytes last until the next call, and mean nothing to another build. */
const void *pipit_input_save(pipit_input *input, size_t *size);

/* Goes back to a saved state.  Returns false, and changes nothing, if BYTES are not one. */
bool pipit_input_restore(pipit_input *input, const void *bytes, size_t size);
