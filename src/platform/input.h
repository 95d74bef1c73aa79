/* input.h: what is pressed, released and held in the current tick.

   Fed only by events, which wait in a queue until a tick takes them.  So each is seen by exactly
   one tick, in order, however many ticks a frame runs. */
#pragma once

#include "base/math2d.h"
#include "platform/event.h"

#define PIPIT_PAD_AXES 6
#define PIPIT_ANY_PAD (-1)

typedef struct pipit_input pipit_input;

typedef struct {
  bool held;
  uint32_t presses, releases; /* In this tick. */
} pipit_button_state;

/* Listens to BUS, which must outlive it. */
pipit_input *pipit_input_create(pipit_bus *bus);
void pipit_input_destroy(pipit_input *input);

/* Starts a tick, which owns the events queued so far.  Later ones wait for the next. */
void pipit_input_begin_tick(pipit_input *input);

/* Applies the tick's events up to its next press or release, which it stores in *OUT.  Returns
   false once they are all applied.  Losing focus or a pad releases what was held. */
bool pipit_input_next(pipit_input *input, pipit_event *out);

/* BUTTON's pad may be PIPIT_ANY_PAD. */
pipit_button_state pipit_input_button(const pipit_input *input, pipit_button button);

pipit_point pipit_input_mouse(const pipit_input *input);
pipit_point pipit_input_wheel(const pipit_input *input); /* Notches in this tick. */

/* Zero for a pad or an axis that does not exist. */
float pipit_input_axis(const pipit_input *input, int32_t pad, int32_t axis);
bool pipit_input_has_pad(const pipit_input *input, int32_t pad);
