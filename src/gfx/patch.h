/* patch.h: filling an area with a picture that repeats, or whose middle stretches. */
#pragma once

#include "gfx/gfx.h"

#define PIPIT_MAX_REPEATS (1 << 20)

/* Covers AREA with copies of SOURCE, one of which has its corner at ANCHOR.  Only those in view
   cost anything; fails if there are too many. */
pipit_status pipit_draw_tiled(pipit_gfx *gfx, const pipit_texture_data *texture, pipit_rect source,
                              pipit_bounds area, pipit_point anchor);

/* Draws SOURCE on AREA, with its corners at their own size if they fit.  CENTER, counted from
   SOURCE's corner, and the edges beside it stretch, or repeat if TILED. */
pipit_status pipit_draw_nine_patch(pipit_gfx *gfx, const pipit_texture_data *texture,
                                   pipit_rect source, pipit_rect center, pipit_rect area,
                                   bool tiled);
