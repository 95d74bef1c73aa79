/* pieces.c: clips ears off a polygon, and lets each grow for as long as it stays convex. */
#include "collision/pieces.h"

#include <stdlib.h>

#define ELLIPSE_SIDES 16

/* The corners that are left, clockwise on screen. */
typedef struct {
  pipit_vec items[PIPIT_MAX_OUTLINE];
  uint32_t count;
} ring;

/* Positive if the way from A through B to C turns clockwise. */
static double bend(pipit_vec a, pipit_vec b, pipit_vec c) {
  return pipit_cross(pipit_sub(b, a), pipit_sub(c, b));
}

static pipit_vec corner(const ring *outline, uint32_t index) {
  return outline->items[index % outline->count];
}

static void drop_straight_corners(ring *outline) {
  for (uint32_t i = 0, bent = 0; outline->count >= 3 && bent < outline->count;) {
    i %= outline->count;
    if (fabs(bend(corner(outline, i + outline->count - 1), corner(outline, i),
                  corner(outline, i + 1))) < 1e-9) {
      PIPIT_REMOVE(*outline, i, 1);
      bent = 0;
    } else {
      i++;
      bent++;
    }
  }
}

static bool crosses_itself(const ring *outline) {
  for (uint32_t i = 0; i < outline->count; i++)
    for (uint32_t j = i + 2; j < outline->count; j++) {
      const pipit_vec a = corner(outline, i), b = corner(outline, i + 1);
      const pipit_vec c = corner(outline, j), d = corner(outline, j + 1);
      if (bend(a, b, c) * bend(a, b, d) < 0 && bend(c, d, a) * bend(c, d, b) < 0) return true;
    }
  return false;
}

/* True if COUNT corners from FIRST on, stored in EAR, are convex and have no other among them. */
static bool take_ear(const ring *outline, uint32_t first, uint32_t count, pipit_vec *ear) {
  for (uint32_t i = 0; i < count; i++) ear[i] = corner(outline, first + i);
  for (uint32_t i = 0; i < count; i++)
    if (bend(ear[i], ear[(i + 1) % count], ear[(i + 2) % count]) <= 0) return false;
  for (uint32_t other = count; other < outline->count; other++) {
    const pipit_vec point = corner(outline, first + other);
    bool within = true;
    for (uint32_t i = 0; i < count && within; i++)
      within = bend(ear[i], ear[(i + 1) % count], point) >= 0 && !pipit_same(point, ear[i]);
    if (within) return false;
  }
  return true;
}

static bool clip_ears(ring *outline, pipit_pieces *pieces) {
  for (uint32_t first = 0, misses = 0; outline->count >= 3; first++) {
    pipit_vec ear[PIPIT_MAX_CORNERS];
    uint32_t count = 2;
    while (count < PIPIT_MAX_CORNERS && count < outline->count &&
           take_ear(outline, first, count + 1, ear))
      count++;
    if (count == 2) {
      if (++misses > outline->count) return false;
      continue;
    }
    misses = 0;
    PIPIT_PUSH(*pieces, pipit_convex_polygon(ear, count));
    first %= outline->count;
    for (; count > 2; count--) {
      const uint32_t tip = (first + 1) % outline->count;
      PIPIT_REMOVE(*outline, tip, 1);
      if (tip < first) first--;
    }
    drop_straight_corners(outline);
  }
  return true;
}

static bool split(pipit_pieces *pieces, const pipit_vec *points, uint32_t count) {
  if (count < 3 || count > PIPIT_MAX_OUTLINE) return false;
  double area = 0;
  for (uint32_t i = 2; i < count; i++) area += bend(points[0], points[i - 1], points[i]);
  ring outline = {.count = count};
  for (uint32_t i = 0; i < count; i++) outline.items[i] = points[area > 0 ? i : count - 1 - i];
  drop_straight_corners(&outline);
  return outline.count >= 3 && !crosses_itself(&outline) && clip_ears(&outline, pieces);
}

static void add_lines(pipit_pieces *pieces, const pipit_vec *points, uint32_t count) {
  for (uint32_t i = 0; i + 1 < count; i++)
    if (pipit_length(pipit_sub(points[i], points[i + 1])) > 1e-9)
      PIPIT_PUSH(*pieces, pipit_convex_polygon(&points[i], 2));
}

static void add_polygon(pipit_pieces *pieces, const pipit_vec *points, uint32_t count) {
  const uint32_t before = pieces->count;
  if (split(pieces, points, count)) return;
  pieces->count = before;
  add_lines(pieces, points, count);
  if (count > 2) add_lines(pieces, (pipit_vec[]){points[count - 1], points[0]}, 2);
}

/* MAJOR and MINOR lead from CENTER to the middles of two sides of its box. */
static void add_ellipse(pipit_pieces *pieces, pipit_vec center, pipit_vec major, pipit_vec minor) {
  pipit_vec points[ELLIPSE_SIDES];
  for (int i = 0; i < ELLIPSE_SIDES; i++) {
    const double angle = 2 * M_PI * (i + 0.5) / ELLIPSE_SIDES;
    const double stretch = 1 / cos(M_PI / ELLIPSE_SIDES); /* Four sides lie on the box. */
    points[i] =
        pipit_along(pipit_along(center, major, stretch * cos(angle)), minor, stretch * sin(angle));
  }
  add_polygon(pieces, points, ELLIPSE_SIDES);
}

static void add_capsule(pipit_pieces *pieces, pipit_vec center, pipit_vec major, pipit_vec minor) {
  const double radius = pipit_length(minor);
  const pipit_vec half = pipit_along(major, pipit_unit(major), -radius);
  const pipit_vec a = pipit_sub(center, half), b = pipit_add(center, half);
  add_polygon(pieces,
              (pipit_vec[]){pipit_sub(a, minor), pipit_sub(b, minor), pipit_add(b, minor),
                            pipit_add(a, minor)},
              4);
  PIPIT_PUSH(*pieces, pipit_convex_circle(a, radius));
  PIPIT_PUSH(*pieces, pipit_convex_circle(b, radius));
}

static void add_round(pipit_pieces *pieces, const pipit_vec corners[4], bool capsule) {
  const pipit_vec across = pipit_times(pipit_sub(corners[1], corners[0]), 0.5);
  const pipit_vec down = pipit_times(pipit_sub(corners[3], corners[0]), 0.5);
  const pipit_vec center = pipit_add(corners[0], pipit_add(across, down));
  const double excess = pipit_length(across) - pipit_length(down);
  const pipit_vec major = excess > 0 ? across : down, minor = excess > 0 ? down : across;
  if (fabs(excess) < PIPIT_REACH)
    PIPIT_PUSH(*pieces, pipit_convex_circle(center, pipit_most(pipit_length(major), PIPIT_REACH)));
  else
    (capsule ? add_capsule : add_ellipse)(pieces, center, major, minor);
}

void pipit_pieces_add(pipit_pieces *pieces, uint32_t kind, const pipit_vec *points,
                      uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    if (!pipit_in_range(points[i])) return;
  if (kind == PIPIT_TILE_RECTANGLE || kind == PIPIT_TILE_POLYGON)
    add_polygon(pieces, points, count);
  else if (kind == PIPIT_TILE_POLYLINE)
    add_lines(pieces, points, count);
  else if (kind == PIPIT_TILE_POINT && count == 1)
    PIPIT_PUSH(*pieces, pipit_convex_circle(points[0], 0));
  else if ((kind == PIPIT_TILE_ELLIPSE || kind == PIPIT_TILE_CAPSULE) && count == 4)
    add_round(pieces, points, kind == PIPIT_TILE_CAPSULE);
}

void pipit_pieces_add_box(pipit_pieces *pieces, pipit_box box) {
  const pipit_vec corners[] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
  pipit_pieces_add(pieces, PIPIT_TILE_RECTANGLE, corners, 4);
}

void pipit_pieces_trim(pipit_pieces *pieces) {
  if (!pieces->count || pieces->count == pieces->capacity) return;
  const size_t size = pieces->count * sizeof *pieces->items;
  pipit_convex *const items = memcpy(pipit_allocate(size), pieces->items, size);
  free(pieces->items);
  *pieces = (pipit_pieces){items, pieces->count, pieces->count};
}

pipit_box pipit_pieces_box(const pipit_pieces *pieces) {
  pipit_box box = PIPIT_NO_BOX;
  for (uint32_t i = 0; i < pieces->count; i++) box = pipit_box_join(box, pieces->items[i].box);
  return box;
}
