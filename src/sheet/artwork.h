/* artwork.h: the layers and cels of an Aseprite file, still compressed, and how they become
   frames.  Private to this folder. */
#pragma once

#include "sheet/blend.h"
#include "sheet/bytes.h"
#include "sheet/sheet.h"

typedef struct {
  uint8_t colors[256][4];
} pipit_palette;

typedef struct {
  const char *name;
  uint32_t end; /* The index after its last descendant, or after itself. */
  uint32_t tileset;
  pipit_mix mode;
  uint8_t opacity;
  bool shown, group, background;
} pipit_art_layer;

/* Pixels or tiles, row by row. */
typedef struct {
  pipit_bytes data;
  pipit_size size;
  uint8_t unit; /* The bytes in each. */
  bool compressed;
} pipit_art_grid;

typedef struct {
  pipit_art_grid grid;
  int16_t x, y, z;
  uint8_t opacity;
  bool tiled;
  uint32_t id_mask, flip_x, flip_y, transpose; /* The bits of a tile. */
} pipit_cel;

typedef struct {
  uint32_t id, count;
  pipit_size tile;
  pipit_bytes data; /* Compressed; empty if the tiles are in another file. */
  bool zero_is_empty;
  uint8_t *pixels; /* Once inflated. */
} pipit_art_tileset;

typedef struct {
  pipit_size size;
  uint8_t depth; /* The bytes in a pixel: an index, grey and alpha, or RGBA. */
  uint8_t clear_index;
  bool isolated_groups; /* Whether a group is flattened by itself, with an opacity and a mode. */
  PIPIT_ARRAY(pipit_art_layer) layers;
  PIPIT_ARRAY(pipit_art_tileset) tilesets;
  PIPIT_ARRAY(pipit_cel) cels;
  uint32_t *cel_table; /* By frame and then layer: one more than an index of CELS, or zero. */
  PIPIT_ARRAY(pipit_palette) palettes;
  PIPIT_ARRAY(uint32_t) frame_palettes;
} pipit_artwork;

static inline uint32_t *pipit_cel_slot(const pipit_artwork *art, uint32_t frame, uint32_t layer) {
  return &art->cel_table[(size_t)frame * art->layers.count + layer];
}

/* Makes the atlas of SHEET, which has a frame for each of ART's. */
pipit_status pipit_artwork_flatten(pipit_artwork *art, pipit_sheet *sheet);

void pipit_artwork_release(pipit_artwork *art);
