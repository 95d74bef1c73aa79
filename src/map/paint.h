/* paint.h: drawing tile layers through the current pen. */
#pragma once

#include "base/sort.h"
#include "gfx/gfx.h"
#include "map/tiles.h"

/* Of one layer in one view.  Past this the tiles are smaller than pixels, and the rest left out. */
#define PIPIT_MAX_PAINTED_TILES (1 << 22)

/* Working memory and counts.  A zeroed one is ready. */
typedef struct {
  pipit_cell_list cells;
  pipit_ranking order, scratch;
  uint64_t cells_seen, quads;
} pipit_tile_painter;

/* Draws what is in view of TILES as they are at a time.  Their images are the COUNT TEXTURES. */
void pipit_paint_tiles(pipit_tile_painter *painter, pipit_gfx *gfx, const pipit_tiles *tiles,
                       const pipit_texture *textures, uint32_t count, uint64_t milliseconds);

/* Leaves PAINTER zeroed. */
void pipit_tile_painter_release(pipit_tile_painter *painter);
