/* input_state.h: what input remembers.  Private to this folder. */
#pragma once

#include "platform/input.h"

#define PIPIT_HEARD_TYPES 14

typedef struct {
  pipit_event event; /* Without its text. */
  char *text;
  uint32_t samples; /* How many of a sensor's reports it is the mean of. */
} queued_event;

typedef struct {
  pipit_button button;
  int32_t position;
  pipit_button_state state;
  bool hidden;
} active_button;

typedef struct {
  bool connected;
  float axes[PIPIT_PAD_AXES];
  pipit_reading sensors[PIPIT_SENSORS];
} pad_state;

struct pipit_input {
  pipit_bus *bus;
  uint64_t subscriptions[PIPIT_HEARD_TYPES];
  PIPIT_ARRAY(queued_event) queue;
  uint32_t applied, owned; /* How many queued events this tick has applied, and may apply. */
  PIPIT_ARRAY(active_button) buttons; /* Those that are held, or changed in this tick. */
  PIPIT_ARRAY(pipit_event)
  implied; /* What the applied events stand for, to apply before the next. */
  pipit_point mouse, wheel, fingers[PIPIT_MAX_FINGERS];
  int32_t mouse_finger;
  pipit_event latest;
  pad_state pads[PIPIT_MAX_PADS];
  PIPIT_ARRAY(uint8_t) saved;
};

bool pipit_input_is_well_formed(const pipit_event *event);

/* Frees what INPUT holds, but not INPUT. */
void pipit_input_release(pipit_input *input);
