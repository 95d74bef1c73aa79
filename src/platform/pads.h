/* pads.h: gamepads in numbered slots.  A pad that is plugged in again gets its old slot back. */
#pragma once

#include "platform/event.h"

typedef struct pipit_pads pipit_pads;
union SDL_Event;

/* Pads that are already plugged in arrive as events, like later ones. */
pipit_pads *pipit_pads_create(void);
void pipit_pads_destroy(pipit_pads *pads);

/* Stores in *OUT the pad event that SOURCE stands for.  Returns false if there is none. */
bool pipit_pads_translate(pipit_pads *pads, const union SDL_Event *source, pipit_event *out);
