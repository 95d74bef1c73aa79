/* tiles.h: a tile layer as drawing and collisions see it: which tiles are near a place, where each
   lies, and what shapes it has.

   Scheme owns the tables, and (pipit map tables) writes them.  Each is sorted by global id.  Wrong
   contents give wrong answers, but no access leaves a table. */
#pragma once

#include "map/lattice.h"

/* Tiles with consecutive ids that are cut from one image, row by row. */
typedef struct {
  uint32_t gid, count, columns, image;
  pipit_rect source;  /* Of the first, in texels. */
  pipit_point step;   /* From one source to the next. */
  pipit_point box;    /* The size of the box that stands on the cell's bottom left corner. */
  pipit_point shown;  /* The size of the picture, which is in the middle of that box, */
  pipit_point offset; /* moved by this. */
} pipit_tile_run;

typedef struct {
  uint32_t gid;
  uint32_t end; /* In milliseconds from the start of the animation. */
  uint32_t shown_gid;
} pipit_tile_frame;

enum {
  PIPIT_TILE_RECTANGLE, /* These three have the four corners of their box, which may be turned. */
  PIPIT_TILE_ELLIPSE,
  PIPIT_TILE_CAPSULE,
  PIPIT_TILE_POINT,
  PIPIT_TILE_POLYGON, /* May be concave, and wind either way. */
  PIPIT_TILE_POLYLINE
};

/* A shape from Tiled's collision editor. */
typedef struct {
  uint32_t gid, kind;
  uint32_t first, count; /* Of its points. */
} pipit_tile_shape;

#define PIPIT_TABLE(type)                                                                          \
  struct {                                                                                         \
    const type *items; /* NOLINT(bugprone-macro-parentheses) */                                    \
    uint32_t count;                                                                                \
  }

typedef struct {
  pipit_cells cells;
  pipit_lattice lattice;
  float reach; /* No picture or shape lies further than this outside its cell's box. */
  PIPIT_TABLE(pipit_tile_run) runs;
  PIPIT_TABLE(pipit_tile_frame) frames;
  PIPIT_TABLE(pipit_tile_shape) shapes;
  PIPIT_TABLE(pipit_point) points;
} pipit_tiles;

/* Calls VISIT for each cell whose picture or shapes may meet AREA, which is in the layer's own
   coordinates.  Returns how many cells it looked at. */
size_t pipit_tiles_near(const pipit_tiles *tiles, pipit_bounds area,
                        void (*visit)(void *context, pipit_cell cell), void *context);

/* Stores the transform from the unit square of CELL's picture to the layer, with its flips and
   turns.  Returns false if there is no such tile. */
bool pipit_tiles_place(const pipit_tiles *tiles, pipit_cell cell, pipit_affine *out);

/* Stores the image and the texels that the tile in a cell with VALUE shows at a time.  Returns
   false if there is no such tile. */
bool pipit_tiles_picture(const pipit_tiles *tiles, uint32_t value, uint64_t milliseconds,
                         uint32_t *image, pipit_rect *source);

/* The *COUNT shapes of the tile in a cell with VALUE. */
const pipit_tile_shape *pipit_tiles_shapes(const pipit_tiles *tiles, uint32_t value,
                                           uint32_t *count);

/* The points of SHAPE, in the unit square that pipit_tiles_place maps; or null. */
const pipit_point *pipit_tiles_points(const pipit_tiles *tiles, const pipit_tile_shape *shape);
