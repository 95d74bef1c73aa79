/* cells.h: the cells of a tile layer, kept in chunks so that empty space costs nothing.

   A store is one block of memory without pointers, which Scheme may own: a count, a directory of
   the chunks in reading order, and the chunks.  Whatever it holds, no access leaves it. */
#pragma once

#include "base/array.h"

#include <stdbool.h>

#define PIPIT_CHUNK_SIDE 16
#define PIPIT_MAX_CHUNKS 65536   /* In one store: 4096 by 4096 cells. */
#define PIPIT_MAX_CELL (1 << 20) /* Columns and rows go from minus this to this. */

/* A cell holds 0, or a tile's global id with these flags. */
#define PIPIT_FLIP_X 0x80000000U
#define PIPIT_FLIP_Y 0x40000000U
#define PIPIT_FLIP_DIAGONAL 0x20000000U /* On a hexagonal map, a turn of 60 degrees. */
#define PIPIT_TURN_120 0x10000000U
#define PIPIT_GID_MASK 0x0FFFFFFFU

typedef struct {
  int32_t column, row;
  uint32_t value;
} pipit_cell;

typedef PIPIT_ARRAY(pipit_cell) pipit_cell_list;

/* Both ends are included. */
typedef struct {
  int32_t left, top, right, bottom;
} pipit_cell_range;

#define PIPIT_ALL_CELLS                                                                            \
  ((pipit_cell_range){-PIPIT_MAX_CELL, -PIPIT_MAX_CELL, PIPIT_MAX_CELL, PIPIT_MAX_CELL})

/* A view of a store. */
typedef struct {
  uint32_t *count, capacity;
  struct pipit_chunk_entry *directory;
  uint32_t (*chunks)[PIPIT_CHUNK_SIDE][PIPIT_CHUNK_SIDE];
} pipit_cells;

/* The size of a store for CAPACITY chunks.  Zeroed, it is empty. */
size_t pipit_cells_bytes(uint32_t capacity);

/* Returns false if the LENGTH bytes at STORE are not a store. */
bool pipit_cells_open(void *store, size_t length, pipit_cells *out);

/* Fills the empty store TO, which has room, from FROM. */
void pipit_cells_copy(const pipit_cells *from, const pipit_cells *to);

uint32_t pipit_cells_get(const pipit_cells *cells, int32_t column, int32_t row);

/* Returns false, changing nothing, if the store has no room for another chunk. */
bool pipit_cells_set(const pipit_cells *cells, pipit_cell cell);

/* The capacity for a store that has filled CELLS, or 0 if that is at the limit. */
uint32_t pipit_cells_next_capacity(const pipit_cells *cells);

/* Calls VISIT for each cell in RANGE that is not empty, chunk by chunk.  Returns how many cells it
   looked at: only those that are both in RANGE and in a chunk. */
size_t pipit_cells_visit(const pipit_cells *cells, pipit_cell_range range,
                         void (*visit)(void *context, pipit_cell cell), void *context);
