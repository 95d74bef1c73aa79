/* atlas.h: one texture of rasterised glyphs.  When it is full it starts again from empty. */
#pragma once

#include "gfx/gfx.h"
#include "text/font.h"

#define PIPIT_ATLAS_SIDE 2048
#define PIPIT_ATLAS_SLOTS 16384
#define PIPIT_ATLAS_SHELF_STEP 8

typedef struct {
  uint64_t request;
  uint32_t font;      /* Its serial, or zero in a vacant slot. */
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

/* Rasterises a glyph that ATLAS lacks. */
const pipit_atlas_glyph *pipit_atlas_add(pipit_atlas *atlas, pipit_gfx *gfx, const pipit_font *font,
                                         pipit_raster_request request);

static inline uint64_t pipit_request_key(pipit_raster_request request) {
  return (uint64_t)request.mode << 56 | (uint64_t)request.shift << 48 |
         (uint64_t)request.size << 32 | request.glyph;
}

/* The slot that has the glyph, or else the vacant one where it belongs. */
static inline pipit_atlas_glyph *pipit_atlas_slot(pipit_atlas *atlas, uint32_t font,
                                                  uint64_t request) {
  const uint64_t mixed = (request ^ (uint64_t)font << 16) * UINT64_C(0x9e3779b97f4a7c15);
  for (uint64_t at = mixed / (UINT64_MAX / PIPIT_ATLAS_SLOTS + 1);; at++) {
    pipit_atlas_glyph *const slot = &atlas->slots[at % PIPIT_ATLAS_SLOTS];
    if ((slot->font == font && slot->request == request) || !slot->font) return slot;
  }
}

/* Finds a glyph in the prepared ATLAS, or adds it.  The result lasts until the next call. */
static inline const pipit_atlas_glyph *pipit_atlas_find(pipit_atlas *atlas, pipit_gfx *gfx,
                                                        const pipit_font *font,
                                                        pipit_raster_request request) {
  const pipit_atlas_glyph *const known =
      pipit_atlas_slot(atlas, font->serial, pipit_request_key(request));
  return known->font ? known : pipit_atlas_add(atlas, gfx, font, request);
}
