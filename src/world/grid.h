/* grid.h: a spatial index of boxes, whose queries cost what they find.

   A box is filed once, under the cell of its top left corner, on the finest level whose cells are
   at least as large as it is.  Cells are hashed, so the plane has no edge. */
#pragma once

#include "base/array.h"
#include "base/math2d.h"
#include "base/sort.h"

#define PIPIT_GRID_LEVELS 7

typedef struct {
  pipit_bounds bounds;
  uint32_t previous, next; /* In the same bucket; zero ends the list. */
  int32_t column, row;
  uint8_t level;
  bool filed;
} pipit_grid_item;

/* A zeroed grid is empty.  Ids are small numbers above zero. */
typedef struct {
  PIPIT_ARRAY(pipit_grid_item) items; /* By id. */
  PIPIT_ARRAY(uint32_t) buckets;      /* A power of two of them. */
  uint32_t population, level_population[PIPIT_GRID_LEVELS];
} pipit_grid;

/* Files ID, which must not be filed already.  BOUNDS may be infinite. */
void pipit_grid_insert(pipit_grid *grid, uint32_t id, pipit_bounds bounds);

/* Does nothing if ID is not filed. */
void pipit_grid_remove(pipit_grid *grid, uint32_t id);

/* Appends to FOUND each id whose box overlaps AREA, once, with a key of zero. */
void pipit_grid_query(const pipit_grid *grid, pipit_bounds area, pipit_ranking *found);

void pipit_grid_clear(pipit_grid *grid);
