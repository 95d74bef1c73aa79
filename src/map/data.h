/* data.h: the <data> of a tile layer or an embedded image, in every encoding that Tiled has. */
#pragma once

#include "format/xml.h"

/* Of all the layers of a map together, empty cells included. */
#define PIPIT_MAX_MAP_CELLS (1 << 26)

typedef struct {
  void *bytes;
  size_t length;
} pipit_block;

/* Reads the tile LAYER into a store of cells in ARENA.  *TOTAL counts towards the map's limit. */
pipit_status pipit_read_layer_data(const pipit_element *layer, pipit_arena *arena, uint64_t *total,
                                   pipit_block *store);

/* Reads the text of DATA into ARENA. */
pipit_status pipit_read_base64(const pipit_element *data, pipit_arena *arena, pipit_block *out);
