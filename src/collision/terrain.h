/* terrain.h: a tile layer as convex pieces.

   Nothing is kept for each cell, so setting a tile costs nothing here.  A tile's outlines are cut
   into pieces when it is first met, once for each way that it is flipped. */
#pragma once

#include "collision/pieces.h"

typedef struct pipit_terrain pipit_terrain;

/* What a tile's properties say. */
typedef struct {
  uint32_t gid;
  uint32_t whole;   /* It fills its picture, if it has no shapes. */
  uint32_t one_way; /* A bit for each shape; the last stands for all further ones too. */
} pipit_tile_rule;

/* A convex part of something, in the world. */
typedef struct {
  const pipit_convex *shape;
  pipit_cell cell; /* With no value unless this is of a tile. */
  bool one_way;
} pipit_part;

typedef void pipit_part_visitor(void *context, const pipit_part *part);

/* The tables of TILES must stay where they are.  If WHOLE, all tiles count as whole.  The COUNT
   RULES are sorted by id, and are copied. */
pipit_terrain *pipit_terrain_create(const pipit_tiles *tiles, bool whole,
                                    const pipit_tile_rule *rules, uint32_t count);
void pipit_terrain_destroy(pipit_terrain *terrain);

/* Takes TILES, which have the same tables, after CELL has been set.  Returns a box that holds
   whatever that cell had or has. */
pipit_box pipit_terrain_retile(pipit_terrain *terrain, const pipit_tiles *tiles, pipit_cell cell);

/* Holds all its pieces, in the layer's own coordinates. */
pipit_box pipit_terrain_box(const pipit_terrain *terrain);

/* Calls VISIT for each piece whose box meets AREA of the world, which the sound M leads to. */
void pipit_terrain_visit(pipit_terrain *terrain, const pipit_matrix *m, pipit_box area,
                         pipit_part_visitor *visit, void *context);
