#include "text/atlas.h"

#include <stdlib.h>

_Static_assert(PIPIT_MAX_GLYPH_SIDE <= PIPIT_ATLAS_SIDE, "any glyph must fit an empty atlas");

/* The texels can stay: each glyph brings its own transparent border. */
static void empty(pipit_atlas *atlas, pipit_gfx *gfx) {
  pipit_batch_flush(&gfx->batch);
  atlas->count = 0;
  atlas->used_height = 0;
  memset(atlas->shelves, 0, sizeof atlas->shelves);
  memset(atlas->slots, 0, sizeof atlas->slots);
}

pipit_status pipit_atlas_prepare(pipit_atlas **atlas, pipit_gfx *gfx, bool linear) {
  if (*atlas && pipit_texture_get(&gfx->textures, (*atlas)->texture)) return PIPIT_OK;
  free(*atlas);
  *atlas = pipit_allocate(sizeof **atlas);
  const pipit_image blank = {{PIPIT_ATLAS_SIDE, PIPIT_ATLAS_SIDE}, NULL};
  return pipit_texture_upload(&gfx->textures, &blank, linear, &(*atlas)->texture);
}

/* Finds a place for AREA, of which only the size is given. */
static bool claim(pipit_atlas *atlas, pipit_pixel_rect *area) {
  const int32_t steps = (area->height + PIPIT_ATLAS_SHELF_STEP - 1) / PIPIT_ATLAS_SHELF_STEP;
  if (atlas->shelves[steps].room < area->width) {
    if (atlas->used_height + steps * PIPIT_ATLAS_SHELF_STEP > PIPIT_ATLAS_SIDE) return false;
    atlas->shelves[steps].top = atlas->used_height;
    atlas->shelves[steps].room = PIPIT_ATLAS_SIDE;
    atlas->used_height += steps * PIPIT_ATLAS_SHELF_STEP;
  }
  area->x = PIPIT_ATLAS_SIDE - atlas->shelves[steps].room;
  area->y = atlas->shelves[steps].top;
  atlas->shelves[steps].room -= area->width;
  return true;
}

const pipit_atlas_glyph *pipit_atlas_add(pipit_atlas *atlas, pipit_gfx *gfx, const pipit_font *font,
                                         pipit_raster_request request) {
  if (atlas->count >= PIPIT_ATLAS_SLOTS / 4 * 3) empty(atlas, gfx);
  pipit_atlas_glyph glyph = {.font = font->serial, .request = pipit_request_key(request)};
  const pipit_raster raster = pipit_font_rasterize(font, request);
  if (raster.pixels) {
    pipit_pixel_rect area = raster.area;
    while (!claim(atlas, &area)) empty(atlas, gfx);
    pipit_texture_write(pipit_texture_get(&gfx->textures, atlas->texture), area, raster.pixels);
    free(raster.pixels);
    glyph.source =
        (pipit_rect){(float)area.x, (float)area.y, (float)area.width, (float)area.height};
    glyph.corner = (pipit_point){(float)raster.area.x, (float)raster.area.y};
  }
  pipit_atlas_glyph *const slot = pipit_atlas_slot(atlas, glyph.font, glyph.request);
  *slot = glyph;
  atlas->count++;
  return slot;
}
