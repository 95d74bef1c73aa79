/* pump.h: turns the system's events into ours. */
#pragma once

#include "platform/event.h"
#include "platform/pads.h"
#include "platform/window.h"

/* Dispatches on BUS all that has happened to WINDOW and to PADS, which may be null. */
void pipit_pump_events(const pipit_window *window, pipit_pads *pads, const pipit_bus *bus);

/* Whether C-g has been pressed.  Other events stay for the next pump, and nothing is dispatched, so
   this may be called in the middle of a frame. */
bool pipit_take_interrupt_key(void);

/* Whether typing gives text events.  While it does, an input method may swallow keys. */
void pipit_allow_text(bool on);
