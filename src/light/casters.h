/* casters.h: the edges that cast shadows in one view.

   They are listed afresh for each view, from only what is near its lights.  So nothing has to be
   told when a tile is set, a map is reloaded or the game is rewound. */
#pragma once

#include "map/tiles.h"

/* In one view.  Any more cast nothing. */
#define PIPIT_MAX_EDGES (1 << 18)

/* It darkens only its outside, which is on its left on screen. */
typedef struct {
  pipit_point from, to;
} pipit_edge;

typedef struct {
  float depth;   /* How far light gets into it; may be infinite. */
  float opacity; /* The part of the light that it stops. */
} pipit_occlusion;

typedef struct {
  uint32_t first, count; /* Of its edges. */
  pipit_bounds bounds;
  pipit_occlusion occlusion;
  bool hollow; /* A light that is inside it shines out. */
} pipit_caster;

/* Which tiles cast shadows: those with the sorted global ids in LISTED, or all the others. */
typedef struct {
  PIPIT_TABLE(uint32_t) listed;
  bool others;
} pipit_tile_choice;

/* A zeroed set is empty. */
typedef struct {
  PIPIT_ARRAY(pipit_caster) list;
  PIPIT_ARRAY(pipit_edge) edges;
  uint32_t finished;             /* How many of them belong to a caster. */
  PIPIT_ARRAY(pipit_point) ring; /* This and the following are working memory. */
  PIPIT_ARRAY(struct pipit_side_end) ends;
  uint64_t cells_seen;
} pipit_casters;

/* Adds an outline of KIND, one of those that a tile's shapes have, to the next caster. */
void pipit_casters_outline(pipit_casters *casters, uint32_t kind, const pipit_point *points,
                           uint32_t count);

/* The same for the CHOICE of TILES that are near AREA, with no edges where two of them meet. */
void pipit_casters_tiles(pipit_casters *casters, const pipit_tiles *tiles, pipit_tile_choice choice,
                         pipit_bounds area);

/* Makes a caster of what has been added since the last, and takes it through M. */
void pipit_casters_finish(pipit_casters *casters, pipit_affine m, pipit_occlusion occlusion,
                          bool hollow);

void pipit_casters_clear(pipit_casters *casters);

bool pipit_caster_holds(const pipit_casters *casters, const pipit_caster *caster,
                        pipit_point point);

/* Leaves CASTERS zeroed. */
void pipit_casters_release(pipit_casters *casters);
