/* pads.h: gamepads in numbered slots.  A pad that is plugged in again gets its old slot back. */
#pragma once

#include "platform/event.h"

typedef struct pipit_pads pipit_pads;
union SDL_Event;

/* Pads that are already plugged in arrive as events, like later ones. */
pipit_pads *pipit_pads_create(void);
void pipit_pads_destroy(pipit_pads *pads);

/* Runs the LOW and HIGH frequency motors of the pad in SLOT, each from 0 to 1, for SECONDS, in
   place of any earlier rumble.  Returns false if there is no such pad, or it cannot rumble. */
bool pipit_pads_rumble(pipit_pads *pads, int32_t slot, float low, float high, float seconds);

/* Has SENSOR report on all pads that have it, now or later.  It is off until then, since it drains
   their batteries. */
void pipit_pads_use_sensor(pipit_pads *pads, pipit_sensor sensor);

/* Stores in *OUT the pad event that SOURCE stands for.  Returns false if there is none. */
bool pipit_pads_translate(pipit_pads *pads, const union SDL_Event *source, pipit_event *out);
