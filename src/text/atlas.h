/* atlas.h: one texture of rasterised glyphs.  When it is full it starts again from empty. */
#pragma once

#include "gfx/gfx.h"
#include "text/font.h"

#define PIPIT_ATLAS_SIDE 2048
#define PIPIT_ATLAS_SLOTS 16384
#define PIPIT_ATLAS_SHELF_STEP 8

typedef struct {
  uint32_t font; /* Its serial, or zero in a vacant slot. */
  pipit_raster_request request;
  pipit_rect source;  /* In texels.  A glyph that shows nothing has no width. */
  pipit_point corner; /* The top left, from the glyph's origin. */
} pipit_atlas_glyph;

typedef struct {
  pipit_texture texture;
  uint32_t count;
  int32_t used_height;
  /* The shelf that is being filled, for each height. */
  struct {
    int32_t top, room;
  } shelves[PIPIT_ATLAS_SIDE / PIPIT_ATLAS_SHELF_STEP + 1];
  pipit_atlas_glyph slots[PIPIT_ATLAS_SLOTS];
} pipit_atlas;

/* Makes *ATLAS, if it is null, and its texture, which belongs to GFX.  Free *ATLAS with free when
   GFX is destroyed. */
pipit_status pipit_atlas_prepare(pipit_atlas **atlas, pipit_gfx *gfx, bool linear);

/* Finds a glyph in the prepared ATLAS, or adds it.  The result lasts until the next call. */
const pipit_atlas_glyph *pipit_atlas_find(pipit_atlas *atlas, pipit_gfx *gfx,
                                          const pipit_font *font, pipit_raster_request request);
