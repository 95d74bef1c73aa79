/* canvas.h: textures as targets of drawing.  The frame is one too, since a headless window's own
   surface cannot grow. */
#pragma once

#include "gfx/texture.h"

/* Makes *CANVAS, a texture or "none", one of SIZE that can be drawn on.  If that is a new size, it
   is transparent. */
pipit_status pipit_canvas_prepare(pipit_textures *textures, pipit_size size, bool linear,
                                  pipit_texture *canvas);

void pipit_canvas_clear(const pipit_texture_data *canvas, pipit_color color);

/* Copies CANVAS to AREA of the window, which is WINDOW pixels large, and blackens the rest. */
void pipit_canvas_present(const pipit_texture_data *canvas, pipit_size window,
                          pipit_pixel_rect area);

/* Stores CANVAS in PIXELS, as straight RGBA with the top row first.  One with no framebuffer stands
   for the window. */
void pipit_canvas_read(const pipit_texture_data *canvas, uint8_t *pixels);
