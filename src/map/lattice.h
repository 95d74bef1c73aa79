/* lattice.h: where the cells of a map lie, in each of Tiled's orientations, and in which order
   they are drawn. */
#pragma once

#include "base/math2d.h"
#include "map/cells.h"

#define PIPIT_MAX_TILE_SIDE 16384

enum { PIPIT_ORTHOGONAL, PIPIT_ISOMETRIC, PIPIT_STAGGERED, PIPIT_HEXAGONAL };

/* Scheme writes this as an s32vector. */
typedef struct {
  int32_t orientation;
  int32_t width, height;      /* Of a cell, in pixels. */
  int32_t rows;               /* Of the map.  An isometric map's leftmost corner is at x = 0. */
  int32_t side;               /* The length of a hexagon's upright or level sides. */
  int32_t stagger_x;          /* Whether columns are shifted, not rows; */
  int32_t stagger_even;       /* and whether the even ones. */
  int32_t leftwards, upwards; /* The order in which an orthogonal map is drawn. */
} pipit_lattice;

/* The other functions need this to hold. */
bool pipit_lattice_valid(const pipit_lattice *lattice);

/* The box around a cell. */
pipit_rect pipit_lattice_box(const pipit_lattice *lattice, int32_t column, int32_t row);

/* The cell that holds POINT, with no value.  A point far out gives a cell just past the limit. */
pipit_cell pipit_lattice_locate(const pipit_lattice *lattice, pipit_point point);

/* A range with every cell whose box meets AREA. */
pipit_cell_range pipit_lattice_range(const pipit_lattice *lattice, pipit_bounds area);

/* A cell with a greater rank is drawn later. */
uint64_t pipit_lattice_rank(const pipit_lattice *lattice, int32_t column, int32_t row);
