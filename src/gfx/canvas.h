/* canvas.h: a framebuffer to draw a frame into.  A headless window's own surface cannot grow. */
#pragma once

#include "gfx/image.h"

/* A zeroed canvas has no framebuffer yet. */
typedef struct {
  uint32_t framebuffer, storage;
  pipit_size size;
} pipit_canvas;

/* Makes CANVAS the target of drawing, at SIZE.  Its contents are undefined if that is new. */
pipit_status pipit_canvas_bind(pipit_canvas *canvas, pipit_size size);

/* Copies CANVAS to AREA of the window, which is WINDOW pixels large, and blackens the rest. */
void pipit_canvas_present(const pipit_canvas *canvas, pipit_size window, pipit_pixel_rect area);

/* Stores CANVAS in PIXELS, as straight RGBA with the top row first. */
void pipit_canvas_read(const pipit_canvas *canvas, uint8_t *pixels);

void pipit_canvas_release(pipit_canvas *canvas);
