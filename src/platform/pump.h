/* pump.h: turns the system's events into ours. */
#pragma once

#include "platform/event.h"
#include "platform/pads.h"
#include "platform/window.h"

/* Dispatches on BUS all that has happened to WINDOW and to PADS, which may be null. */
void pipit_pump_events(const pipit_window *window, pipit_pads *pads, const pipit_bus *bus);
