#include "light/casters.h"

#include "light/hull.h"

#include <stdlib.h>

#define ROUND_SIDES 24

/* The corners of tiles are rounded to this part of a pixel, and then compared exactly. */
#define GRAIN 64

/* Where a side of a tile begins or ends, on the line that it lies on. */
typedef struct pipit_side_end {
  int32_t run, rise; /* The line's direction, in lowest terms and not leftwards. */
  double offset, along;
  pipit_point point;
  int32_t change; /* In how many sides run that way from here on, less those that run back. */
} side_end;

static void add_edge(pipit_casters *casters, pipit_point from, pipit_point to) {
  if (casters->edges.count < PIPIT_MAX_EDGES && (from.x != to.x || from.y != to.y))
    PIPIT_PUSH(casters->edges, (pipit_edge){from, to});
}

static void add_line(pipit_casters *casters, const pipit_point *points, uint32_t count) {
  for (uint32_t i = 1; i < count; i++) {
    add_edge(casters, points[i - 1], points[i]);
    add_edge(casters, points[i], points[i - 1]);
  }
}

/* A capsule is an ellipse whose halves are round, and have been drawn apart. */
static void round_off(pipit_casters *casters, bool capsule) {
  const pipit_point *const corners = casters->ring.items, origin = corners[0];
  const pipit_point across = pipit_toward(origin, corners[1]);
  const pipit_point down = pipit_toward(origin, corners[3]);
  const float ratio = capsule ? hypotf(across.x, across.y) / hypotf(down.x, down.y) : 1;
  const pipit_point radius = {pipit_min(1 / ratio, 1) / 2, pipit_min(ratio, 1) / 2};
  const pipit_affine box = {across.x, across.y, down.x, down.y, origin.x, origin.y};
  casters->ring.count = 0;
  for (int i = 0; i < ROUND_SIDES; i++) {
    const float angle = 2 * (float)M_PI * ((float)i + 0.5F) / ROUND_SIDES;
    const float x = cosf(angle), y = sinf(angle);
    PIPIT_PUSH(casters->ring,
               pipit_affine_apply(box, 0.5F + x * radius.x + copysignf(0.5F - radius.x, x),
                                  0.5F + y * radius.y + copysignf(0.5F - radius.y, y)));
  }
}

typedef void side_adder(pipit_casters *casters, pipit_point from, pipit_point to);

/* Takes an outline through PLACE, and gives ADD its sides, clockwise on screen. */
static void trace(pipit_casters *casters, uint32_t kind, const pipit_point *points, uint32_t count,
                  pipit_affine place, side_adder *add) {
  casters->ring.count = 0;
  for (uint32_t i = 0; i < count; i++)
    PIPIT_PUSH(casters->ring, pipit_affine_apply(place, points[i].x, points[i].y));
  if ((kind == PIPIT_TILE_ELLIPSE || kind == PIPIT_TILE_CAPSULE) && count == 4)
    round_off(casters, kind == PIPIT_TILE_CAPSULE);
  const pipit_point *const ring = casters->ring.items;
  const uint32_t corners = casters->ring.count;
  float area = 0;
  for (uint32_t i = 2; i < corners; i++)
    area += pipit_wedge(pipit_toward(ring[0], ring[i - 1]), pipit_toward(ring[0], ring[i]));
  if (kind == PIPIT_TILE_POLYLINE || area == 0) {
    add_line(casters, ring, corners);
    return;
  }
  for (uint32_t i = 0, last = corners - 1; i < corners; last = i++)
    add(casters, ring[area > 0 ? last : i], ring[area > 0 ? i : last]);
}

void pipit_casters_outline(pipit_casters *casters, uint32_t kind, const pipit_point *points,
                           uint32_t count) {
  trace(casters, kind, points, count, PIPIT_IDENTITY, add_edge);
}

static int32_t common_divisor(int32_t a, int32_t b) {
  while (b) {
    const int32_t rest = a % b;
    a = b;
    b = rest;
  }
  return abs(a);
}

static void add_side(pipit_casters *casters, pipit_point from, pipit_point to) {
  const double x[] = {rintf(from.x * GRAIN), rintf(to.x * GRAIN)};
  const double y[] = {rintf(from.y * GRAIN), rintf(to.y * GRAIN)};
  const double length = fabs(x[1] - x[0]) + fabs(y[1] - y[0]);
  if (!(length > 0 && length < INT32_MAX) || casters->ends.count >= 2 * PIPIT_MAX_EDGES) return;
  int32_t run = (int32_t)(x[1] - x[0]), rise = (int32_t)(y[1] - y[0]);
  const int32_t divisor = common_divisor(run, rise) * ((run ? run : rise) < 0 ? -1 : 1);
  run /= divisor;
  rise /= divisor;
  for (int i = 0; i < 2; i++)
    PIPIT_PUSH(casters->ends, (side_end){run,
                                         rise,
                                         run * y[i] - rise * x[i],
                                         run * x[i] + rise * y[i],
                                         {(float)(x[i] / GRAIN), (float)(y[i] / GRAIN)},
                                         i ? -1 : 1});
}

static int compare_ends(const void *first, const void *second) {
  const side_end *const a = first, *const b = second;
  if (a->run != b->run) return a->run < b->run ? -1 : 1;
  if (a->rise != b->rise) return a->rise < b->rise ? -1 : 1;
  if (a->offset != b->offset) return a->offset < b->offset ? -1 : 1;
  return (a->along > b->along) - (a->along < b->along);
}

/* Sides that run against each other cancel out, and those that follow each other become one. */
static void merge_sides(pipit_casters *casters) {
  const side_end *const ends = casters->ends.items;
  const uint32_t count = casters->ends.count;
  if (count) qsort(casters->ends.items, count, sizeof *ends, compare_ends);
  pipit_point start = {0};
  int32_t sides = 0, way = 0;
  for (uint32_t i = 0; i < count; i++) {
    sides += ends[i].change;
    const int32_t next_way = (sides > 0) - (sides < 0);
    if (next_way == way || (i + 1 < count && compare_ends(&ends[i], &ends[i + 1]) == 0)) continue;
    if (way) add_edge(casters, way > 0 ? start : ends[i].point, way > 0 ? ends[i].point : start);
    start = ends[i].point;
    way = next_way;
  }
  casters->ends.count = 0;
}

typedef struct {
  pipit_casters *casters;
  const pipit_tiles *tiles;
  pipit_tile_choice choice;
} tour;

static int compare_ids(const void *first, const void *second) {
  const uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
  return (a > b) - (a < b);
}

static bool is_chosen(const pipit_tile_choice *choice, uint32_t gid) {
  return choice->others !=
         (choice->listed.count &&
          bsearch(&gid, choice->listed.items, choice->listed.count, sizeof gid, compare_ids));
}

static void add_cell(void *context, pipit_cell cell) {
  static const pipit_point square[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  const tour *const t = context;
  pipit_affine place;
  if (!is_chosen(&t->choice, cell.value & PIPIT_GID_MASK) ||
      !pipit_tiles_place(t->tiles, cell, &place))
    return;
  uint32_t count = 0;
  bool shaped = false;
  const pipit_tile_shape *const shapes = pipit_tiles_shapes(t->tiles, cell.value, &count);
  for (uint32_t i = 0; i < count; i++) {
    const pipit_point *const points = pipit_tiles_points(t->tiles, &shapes[i]);
    if (!points || shapes[i].kind == PIPIT_TILE_POINT) continue;
    trace(t->casters, shapes[i].kind, points, shapes[i].count, place, add_side);
    shaped = true;
  }
  if (!shaped) trace(t->casters, PIPIT_TILE_RECTANGLE, square, 4, place, add_side);
}

void pipit_casters_tiles(pipit_casters *casters, const pipit_tiles *tiles, pipit_tile_choice choice,
                         pipit_bounds area) {
  casters->cells_seen += pipit_tiles_near(tiles, area, add_cell, &(tour){casters, tiles, choice});
  merge_sides(casters);
}

void pipit_casters_finish(pipit_casters *casters, pipit_affine m, pipit_occlusion occlusion,
                          bool hollow) {
  const uint32_t first = casters->finished;
  const float area = m.a * m.d - m.b * m.c;
  pipit_bounds bounds = PIPIT_NO_BOUNDS;
  for (uint32_t i = first; i < casters->edges.count; i++) {
    pipit_edge *const edge = &casters->edges.items[i];
    const pipit_point from = pipit_affine_apply(m, edge->from.x, edge->from.y);
    const pipit_point to = pipit_affine_apply(m, edge->to.x, edge->to.y);
    *edge = area > 0 ? (pipit_edge){from, to} : (pipit_edge){to, from};
    bounds = pipit_bounds_with(pipit_bounds_with(bounds, from), to);
  }
  occlusion.depth *= sqrtf(fabsf(area));
  if (area == 0) casters->edges.count = first;
  if (casters->edges.count > first)
    PIPIT_PUSH(casters->list,
               (pipit_caster){first, casters->edges.count - first, bounds, occlusion, hollow});
  casters->finished = casters->edges.count;
}

void pipit_casters_clear(pipit_casters *casters) {
  casters->list.count = casters->edges.count = casters->finished = 0;
}

bool pipit_caster_holds(const pipit_casters *casters, const pipit_caster *caster,
                        pipit_point point) {
  int32_t turns = 0;
  for (uint32_t i = 0; i < caster->count; i++) {
    const pipit_edge edge = casters->edges.items[caster->first + i];
    const bool down = edge.to.y > point.y;
    if (down == (edge.from.y > point.y)) continue;
    const pipit_point top = down ? edge.from : edge.to, bottom = down ? edge.to : edge.from;
    if (pipit_wedge(pipit_toward(top, bottom), pipit_toward(top, point)) > 0)
      turns += down ? 1 : -1;
  }
  return turns != 0;
}

void pipit_casters_release(pipit_casters *casters) {
  free(casters->list.items);
  free(casters->edges.items);
  free(casters->ring.items);
  free(casters->ends.items);
  *casters = (pipit_casters){0};
}
