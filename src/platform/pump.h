/* pump.h: turns the system's events into ours. */
#pragma once

#include "platform/event.h"
#include "platform/pads.h"
#include "platform/window.h"

/* Which of the system's fingers each of our numbers stands for.  Zeroed, none is down. */
typedef struct {
  struct {
    bool down;
    int64_t screen, id;
  } slots[PIPIT_MAX_FINGERS];
} pipit_fingers;

/* Dispatches on BUS all that has happened to WINDOW, and to PADS, which may be null. */
void pipit_pump_events(const pipit_window *window, pipit_pads *pads, pipit_fingers *fingers,
                       const pipit_bus *bus);

/* Whether C-g has been pressed.  Other events stay for the next pump, and nothing is dispatched, so
   this may be called in the middle of a frame. */
bool pipit_take_interrupt_key(void);

/* Whether typing gives text events.  While it does, an input method may swallow keys. */
void pipit_allow_text(bool on);

/* Has an input method show its candidates next to AREA of the game's screen. */
void pipit_place_text(const pipit_window *window, pipit_rect area);

/* The clipboard's text, which is the caller's to free. */
char *pipit_clipboard_text(void);
pipit_status pipit_set_clipboard_text(const char *text);
