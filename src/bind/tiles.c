/* tiles.c: the cells of tile layers, their lattices and their drawing, for Scheme. */
#include "bind/tiles.h"

#include "bind/primitive.h"
#include "bind/runtime.h"
#include "map/paint.h"

static pipit_tile_painter painter;

static pipit_cells to_cells(SCM store) {
  const size_t length = scm_c_bytevector_length(store);
  pipit_cells cells;
  if (!pipit_cells_open(pipit_to_bytes(store, length), length, &cells))
    pipit_raise("this is not a store of cells");
  return cells;
}

static pipit_lattice to_lattice(SCM bytes) {
  pipit_lattice lattice;
  memcpy(&lattice, pipit_to_bytes(bytes, sizeof lattice), sizeof lattice);
  if (!pipit_lattice_valid(&lattice)) pipit_raise("this is not a lattice");
  return lattice;
}

static int32_t to_position(SCM number) {
  return (int32_t)scm_to_signed_integer(number, -PIPIT_MAX_CELL, PIPIT_MAX_CELL);
}

static const void *to_table(SCM bytes, size_t item_size, uint32_t *count) {
  *count = (uint32_t)(scm_c_bytevector_length(bytes) / item_size);
  const void *const items = pipit_to_bytes(bytes, *count * item_size);
  if ((uintptr_t)items % _Alignof(uint32_t)) pipit_raise("a table is not aligned");
  return items;
}

#define READ_TABLE(table, bytes)                                                                   \
  ((table).items = to_table(bytes, sizeof *(table).items, &(table).count))

pipit_tiles pipit_to_tiles(SCM layer) {
  const SCM tables = scm_cdr(layer);
  if (!scm_is_vector(tables) || scm_c_vector_length(tables) != 6)
    pipit_raise("these are not a map's tables");
  pipit_tiles tiles = {.cells = to_cells(scm_car(layer)),
                       .lattice = to_lattice(scm_c_vector_ref(tables, 0)),
                       .reach = pipit_to_float(scm_c_vector_ref(tables, 1))};
  READ_TABLE(tiles.runs, scm_c_vector_ref(tables, 2));
  READ_TABLE(tiles.frames, scm_c_vector_ref(tables, 3));
  READ_TABLE(tiles.shapes, scm_c_vector_ref(tables, 4));
  READ_TABLE(tiles.points, scm_c_vector_ref(tables, 5));
  return tiles;
}

static SCM make_store(uint32_t capacity) {
  return scm_make_bytevector(scm_from_size_t(pipit_cells_bytes(capacity)), SCM_INUM0);
}

PRIMITIVE(make_cells, "%make-cells", 0, (void), "Return a store of cells that are all empty.") {
  return make_store(0);
}

PRIMITIVE(cell_ref, "%cell-ref", 3, (SCM store, SCM column, SCM row),
          "Return the value of a cell of STORE.") {
  const pipit_cells cells = to_cells(store);
  return scm_from_uint32(pipit_cells_get(&cells, to_position(column), to_position(row)));
}

PRIMITIVE(cell_set, "%cell-set!", 4, (SCM store, SCM column, SCM row, SCM value),
          "Give a cell of STORE the VALUE.  Return STORE, or a larger one that replaces it.") {
  const pipit_cell cell = {to_position(column), to_position(row), scm_to_uint32(value)};
  const pipit_cells cells = to_cells(store);
  if (!SCM_MUTABLE_BYTEVECTOR_P(store)) pipit_raise("this store cannot be changed");
  if (pipit_cells_set(&cells, cell)) return store;
  const uint32_t capacity = pipit_cells_next_capacity(&cells);
  if (!capacity) pipit_raise("a layer's tiles may lie in at most 65536 chunks of 16 by 16 cells");
  const SCM larger = make_store(capacity);
  const pipit_cells room = to_cells(larger);
  pipit_cells_copy(&cells, &room);
  pipit_cells_set(&room, cell);
  scm_remember_upto_here_1(store);
  return larger;
}

typedef struct {
  const pipit_cells *other;
  SCM found;
} comparison;

static void note_difference(void *context, pipit_cell cell) {
  comparison *const c = context;
  if (pipit_cells_get(c->other, cell.column, cell.row) != cell.value)
    c->found =
        scm_cons(scm_list_2(scm_from_int32(cell.column), scm_from_int32(cell.row)), c->found);
}

PRIMITIVE(cells_unlike, "%cells-unlike", 2, (SCM store, SCM other),
          "List (COLUMN ROW) of the cells of STORE that are neither empty nor as in OTHER.") {
  const pipit_cells cells = to_cells(store), others = to_cells(other);
  comparison c = {&others, SCM_EOL};
  pipit_cells_visit(&cells, PIPIT_ALL_CELLS, note_difference, &c);
  scm_remember_upto_here_2(store, other);
  return scm_reverse_x(c.found, SCM_EOL);
}

static void widen(void *context, pipit_cell cell) {
  pipit_cell_range *const range = context;
  if (cell.column < range->left) range->left = cell.column;
  if (cell.column > range->right) range->right = cell.column;
  if (cell.row < range->top) range->top = cell.row;
  if (cell.row > range->bottom) range->bottom = cell.row;
}

PRIMITIVE(cells_extent, "%cells-extent", 1, (SCM store),
          "Return (LEFT TOP RIGHT BOTTOM), the outermost cells of STORE with tiles; or #f.") {
  const pipit_cells cells = to_cells(store);
  pipit_cell_range range = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
  pipit_cells_visit(&cells, PIPIT_ALL_CELLS, widen, &range);
  scm_remember_upto_here_1(store);
  return range.left > range.right
             ? SCM_BOOL_F
             : scm_list_4(scm_from_int32(range.left), scm_from_int32(range.top),
                          scm_from_int32(range.right), scm_from_int32(range.bottom));
}

typedef struct {
  const pipit_tiles *tiles;
  SCM found;
} search;

static void note_stray(void *context, pipit_cell cell) {
  search *const s = context;
  pipit_affine place;
  if (scm_is_false(s->found) && !pipit_tiles_place(s->tiles, cell, &place))
    s->found = scm_list_3(scm_from_int32(cell.column), scm_from_int32(cell.row),
                          scm_from_uint32(cell.value & PIPIT_GID_MASK));
}

PRIMITIVE(stray_cell, "%stray-cell", 1, (SCM layer),
          "Return (COLUMN ROW GID) of a cell of LAYER whose tile does not exist, or #f.") {
  const pipit_tiles tiles = pipit_to_tiles(layer);
  search s = {&tiles, SCM_BOOL_F};
  pipit_cells_visit(&tiles.cells, PIPIT_ALL_CELLS, note_stray, &s);
  scm_remember_upto_here_1(layer);
  return s.found;
}

PRIMITIVE(cell_box, "%cell-box", 3, (SCM bytes, SCM column, SCM row),
          "Return (X Y WIDTH HEIGHT) around a cell of the lattice BYTES.") {
  const pipit_lattice lattice = to_lattice(bytes);
  const pipit_rect box = pipit_lattice_box(&lattice, to_position(column), to_position(row));
  return scm_list_4(scm_from_double(box.x), scm_from_double(box.y), scm_from_double(box.width),
                    scm_from_double(box.height));
}

PRIMITIVE(locate_cell, "%locate-cell", 3, (SCM bytes, SCM x, SCM y),
          "Return (COLUMN ROW) of the cell of the lattice BYTES that holds a point.") {
  const pipit_lattice lattice = to_lattice(bytes);
  const pipit_cell cell =
      pipit_lattice_locate(&lattice, (pipit_point){pipit_to_float(x), pipit_to_float(y)});
  return scm_list_2(scm_from_int32(cell.column), scm_from_int32(cell.row));
}

PRIMITIVE(draw_tiles, "%draw-tiles!", 3, (SCM layer, SCM handles, SCM milliseconds),
          "Draw LAYER as it is at a time, with the u32vector HANDLES of its images' textures.") {
  const pipit_tiles tiles = pipit_to_tiles(layer);
  PIPIT_TABLE(pipit_texture) textures;
  READ_TABLE(textures, handles);
  pipit_paint_tiles(&painter, pipit_runtime_gfx(), &tiles, textures.items, textures.count,
                    scm_to_uint64(milliseconds));
  scm_remember_upto_here_2(layer, handles);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(tile_counts, "%tile-counts", 0, (void),
          "Return (CELLS QUADS): how many cells drawing has looked at, and tiles it has drawn.") {
  pipit_runtime_get();
  return scm_list_2(scm_from_uint64(painter.cells_seen), scm_from_uint64(painter.quads));
}

PRIMITIVE(release_painter, "%release-tile-painter!", 0, (void),
          "Free the memory that drawing tiles keeps, and start its counts again.") {
  pipit_runtime_get();
  pipit_tile_painter_release(&painter);
  return SCM_UNSPECIFIED;
}
