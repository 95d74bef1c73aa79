#include "collision/terrain.h"

#include <stdlib.h>

/* The pieces for the cells of one value, counted from the corner of the cell's box. */
typedef struct {
  uint32_t value;
  uint32_t first, count;
} cutting;

struct pipit_terrain {
  pipit_tiles tiles;
  pipit_box box;
  bool whole;
  PIPIT_ARRAY(pipit_tile_rule) rules;
  PIPIT_ARRAY(cutting) cuttings; /* By value. */
  pipit_pieces pieces;
  PIPIT_ARRAY(bool) one_way; /* For each piece. */
};

static pipit_box reach_of(const pipit_tiles *tiles, pipit_cell cell) {
  const pipit_rect rect = pipit_lattice_box(&tiles->lattice, cell.column, cell.row);
  return pipit_box_grown(pipit_box_of_rect(rect),
                         pipit_least(pipit_most(tiles->reach, 0), PIPIT_FARTHEST));
}

static void include_cell(void *context, pipit_cell cell) {
  pipit_terrain *const terrain = context;
  terrain->box = pipit_box_join(terrain->box, reach_of(&terrain->tiles, cell));
}

pipit_terrain *pipit_terrain_create(const pipit_tiles *tiles, bool whole,
                                    const pipit_tile_rule *rules, uint32_t count) {
  pipit_terrain *const terrain = pipit_allocate(sizeof *terrain);
  *terrain = (pipit_terrain){.tiles = *tiles, .box = PIPIT_NO_BOX, .whole = whole};
  for (uint32_t i = 0; i < count; i++) PIPIT_PUSH(terrain->rules, rules[i]);
  pipit_cells_visit(&tiles->cells, PIPIT_ALL_CELLS, include_cell, terrain);
  return terrain;
}

void pipit_terrain_destroy(pipit_terrain *terrain) {
  if (!terrain) return;
  free(terrain->rules.items);
  free(terrain->cuttings.items);
  free(terrain->pieces.items);
  free(terrain->one_way.items);
  free(terrain);
}

pipit_box pipit_terrain_retile(pipit_terrain *terrain, const pipit_tiles *tiles, pipit_cell cell) {
  terrain->tiles = *tiles;
  include_cell(terrain, cell);
  return reach_of(tiles, cell);
}

pipit_box pipit_terrain_box(const pipit_terrain *terrain) { return terrain->box; }

static pipit_tile_rule rule_for(const pipit_terrain *terrain, uint32_t value) {
  for (uint32_t i = 0; i < terrain->rules.count; i++)
    if (terrain->rules.items[i].gid == (value & PIPIT_GID_MASK)) return terrain->rules.items[i];
  return (pipit_tile_rule){0};
}

/* The points come as floats in a unit square, where a third of 24 pixels is not quite 8. */
static double tidied(double coordinate) { return round(coordinate * 1024) / 1024; }

static void add_outline(pipit_terrain *terrain, pipit_affine place, uint32_t kind,
                        const pipit_point *points, uint32_t count, bool one_way) {
  pipit_vec *const placed = pipit_allocate(count * sizeof *placed);
  for (uint32_t i = 0; i < count; i++) {
    const pipit_point point = pipit_affine_apply(place, points[i].x, points[i].y);
    placed[i] = (pipit_vec){tidied(point.x), tidied(point.y)};
  }
  pipit_pieces_add(&terrain->pieces, kind, placed, count);
  free(placed);
  while (terrain->one_way.count < terrain->pieces.count) PIPIT_PUSH(terrain->one_way, one_way);
}

static void cut_tile(pipit_terrain *terrain, uint32_t value) {
  const pipit_tiles *const tiles = &terrain->tiles;
  pipit_affine place;
  if (!pipit_tiles_place(tiles, (pipit_cell){.value = value}, &place)) return;
  const pipit_rect home = pipit_lattice_box(&tiles->lattice, 0, 0);
  place.tx -= home.x;
  place.ty -= home.y;

  const pipit_tile_rule rule = rule_for(terrain, value);
  const uint32_t before = terrain->pieces.count;
  uint32_t count = 0;
  const pipit_tile_shape *const shapes = pipit_tiles_shapes(tiles, value, &count);
  for (uint32_t i = 0; i < count; i++) {
    const pipit_point *const points = pipit_tiles_points(tiles, &shapes[i]);
    if (points && shapes[i].kind != PIPIT_TILE_POINT)
      add_outline(terrain, place, shapes[i].kind, points, shapes[i].count,
                  rule.one_way >> (i < 31 ? i : 31) & 1);
  }
  static const pipit_point square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  if (terrain->pieces.count == before && (terrain->whole || rule.whole))
    add_outline(terrain, place, PIPIT_TILE_RECTANGLE, square, 4, rule.one_way >> 31);
}

static cutting cutting_for(pipit_terrain *terrain, uint32_t value) {
  uint32_t low = 0;
  for (uint32_t high = terrain->cuttings.count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (terrain->cuttings.items[middle].value == value) return terrain->cuttings.items[middle];
    if (terrain->cuttings.items[middle].value < value)
      low = middle + 1;
    else
      high = middle;
  }
  const uint32_t first = terrain->pieces.count;
  cut_tile(terrain, value);
  const cutting fresh = {value, first, terrain->pieces.count - first};
  PIPIT_PUSH(terrain->cuttings, fresh);
  cutting *const place = &terrain->cuttings.items[low];
  memmove(place + 1, place, (terrain->cuttings.count - 1 - low) * sizeof *place);
  return *place = fresh;
}

typedef struct {
  pipit_terrain *terrain;
  const pipit_matrix *matrix;
  pipit_box area;
  pipit_part_visitor *visit;
  void *context;
} tour;

static void visit_cell(void *context, pipit_cell cell) {
  const tour *const t = context;
  const cutting cut = cutting_for(t->terrain, cell.value);
  const pipit_rect box = pipit_lattice_box(&t->terrain->tiles.lattice, cell.column, cell.row);
  pipit_matrix m = *t->matrix;
  m.origin = pipit_matrix_apply(t->matrix, (pipit_vec){box.x, box.y});
  for (uint32_t i = cut.first; i < cut.first + cut.count; i++) {
    pipit_convex shape;
    pipit_convex_place(&t->terrain->pieces.items[i], &m, &shape);
    if (pipit_boxes_meet(shape.box, t->area))
      t->visit(t->context, &(pipit_part){&shape, cell, t->terrain->one_way.items[i]});
  }
}

void pipit_terrain_visit(pipit_terrain *terrain, const pipit_matrix *m, pipit_box area,
                         pipit_part_visitor *visit, void *context) {
  const pipit_matrix inverse = pipit_matrix_invert(m);
  pipit_tiles_near(&terrain->tiles, pipit_box_bounds(pipit_matrix_box(&inverse, area)), visit_cell,
                   &(tour){terrain, m, area, visit, context});
}
