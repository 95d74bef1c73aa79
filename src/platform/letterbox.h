/* letterbox.h: where the game's picture goes in a window of another size. */
#pragma once

#include "base/math2d.h"

typedef struct {
  pipit_size game;   /* The game's own size. */
  pipit_size window; /* In the system's units, which the mouse reports. */
  pipit_size pixels; /* The window again, in pixels: more on a high-DPI display. */
  bool whole;        /* Scale by a whole number, unless the game does not fit even once. */
} pipit_letterbox;

/* The largest centred area of the window's pixels that has the game's shape. */
pipit_pixel_rect pipit_letterbox_area(const pipit_letterbox *box);

/* The point of the game's screen that is at X, Y in the window's units. */
pipit_point pipit_letterbox_to_game(const pipit_letterbox *box, float x, float y);

/* AREA of the game's screen in the window's units, kept within the window. */
pipit_pixel_rect pipit_letterbox_from_game(const pipit_letterbox *box, pipit_rect area);
