/* Tiled's maps, tilesets and templates, in XML and in JSON.
   Sources: format/?*.c map/cells.c map/data.c map/document.c map/from_json.c map/schema.c */
#include "map/cells.h"
#include "map/document.h"

#include <stdlib.h>

static void check_cell(void *cells, pipit_cell cell) {
  if (pipit_cells_get(cells, cell.column, cell.row) != cell.value) abort();
}

static void check_part(const pipit_tiled_part *part) {
  for (const pipit_tiled_value *value = part->values; value; value = value->next) {
    pipit_cells cells;
    if (strcmp(value->name, "cells") != 0) continue;
    if (!pipit_cells_open(value->block.bytes, value->block.length, &cells)) abort();
    pipit_cells_visit(&cells, PIPIT_ALL_CELLS, check_cell, &cells);
  }
  for (const pipit_tiled_part *child = part->first; child; child = child->next) check_part(child);
}

int LLVMFuzzerTestOneInput(const uint8_t *file, size_t length) {
  pipit_arena arena = {0};
  const pipit_tiled_part *root;
  if (pipit_tiled_read(file, length, &arena, &root) == PIPIT_OK)
    check_part(root);
  else if (!*pipit_last_error())
    abort();
  pipit_arena_free(&arena);
  return 0;
}
