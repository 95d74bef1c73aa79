/* plane.h: vectors, boxes and transforms in double precision.

   A body must rest exactly on a floor that is a million pixels from the origin, which the floats of
   drawing cannot say. */
#pragma once

#include "base/math2d.h"

/* Nothing collides that is farther than this from the origin, or moves farther in a tick. */
#define PIPIT_FARTHEST 1e9

typedef struct {
  double x, y;
} pipit_vec;

typedef struct {
  pipit_vec low, high;
} pipit_box;

/* Maps (x, y) to ACROSS x + DOWN y + ORIGIN. */
typedef struct {
  pipit_vec across, down, origin;
} pipit_matrix;

#define PIPIT_NO_VEC ((pipit_vec){0, 0})
#define PIPIT_NO_BOX ((pipit_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})
#define PIPIT_UNIT_MATRIX ((pipit_matrix){{1, 0}, {0, 1}, {0, 0}})

/* Unlike fmin and fmax, these compile to one instruction. */
static inline double pipit_least(double a, double b) { return a < b ? a : b; }
static inline double pipit_most(double a, double b) { return a > b ? a : b; }

static inline pipit_vec pipit_add(pipit_vec a, pipit_vec b) {
  return (pipit_vec){a.x + b.x, a.y + b.y};
}

static inline pipit_vec pipit_sub(pipit_vec a, pipit_vec b) {
  return (pipit_vec){a.x - b.x, a.y - b.y};
}

static inline pipit_vec pipit_times(pipit_vec v, double factor) {
  return (pipit_vec){v.x * factor, v.y * factor};
}

static inline pipit_vec pipit_along(pipit_vec from, pipit_vec direction, double distance) {
  return pipit_add(from, pipit_times(direction, distance));
}

static inline double pipit_dot(pipit_vec a, pipit_vec b) { return a.x * b.x + a.y * b.y; }
static inline double pipit_cross(pipit_vec a, pipit_vec b) { return a.x * b.y - a.y * b.x; }
static inline double pipit_length(pipit_vec v) { return sqrt(pipit_dot(v, v)); }
static inline bool pipit_same(pipit_vec a, pipit_vec b) { return a.x == b.x && a.y == b.y; }
static inline bool pipit_is_zero(pipit_vec v) { return v.x == 0 && v.y == 0; }

/* False for a NaN too. */
static inline bool pipit_in_range(pipit_vec v) {
  return fabs(v.x) <= PIPIT_FARTHEST && fabs(v.y) <= PIPIT_FARTHEST;
}

/* V after a quarter turn, clockwise on screen. */
static inline pipit_vec pipit_turned(pipit_vec v) { return (pipit_vec){-v.y, v.x}; }

/* Zero stays zero. */
static inline pipit_vec pipit_unit(pipit_vec v) {
  const double length = pipit_length(v);
  return length > 0 ? (pipit_vec){v.x / length, v.y / length} : v;
}

/* V without its part along the unit vector AXIS. */
static inline pipit_vec pipit_without(pipit_vec v, pipit_vec axis) {
  return pipit_along(v, axis, -pipit_dot(v, axis));
}

static inline pipit_box pipit_box_join(pipit_box a, pipit_box b) {
  return (pipit_box){{pipit_least(a.low.x, b.low.x), pipit_least(a.low.y, b.low.y)},
                     {pipit_most(a.high.x, b.high.x), pipit_most(a.high.y, b.high.y)}};
}

static inline pipit_box pipit_box_moved(pipit_box box, pipit_vec by) {
  return (pipit_box){pipit_add(box.low, by), pipit_add(box.high, by)};
}

static inline pipit_box pipit_box_swept(pipit_box box, pipit_vec by) {
  return pipit_box_join(box, pipit_box_moved(box, by));
}

static inline pipit_box pipit_box_grown(pipit_box box, double by) {
  return (pipit_box){{box.low.x - by, box.low.y - by}, {box.high.x + by, box.high.y + by}};
}

static inline bool pipit_boxes_meet(pipit_box a, pipit_box b) {
  return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline bool pipit_box_is_empty(pipit_box box) { return !(box.low.x <= box.high.x); }

static inline pipit_box pipit_box_of_rect(pipit_rect rect) {
  const pipit_vec corner = {rect.x, rect.y};
  return pipit_box_swept((pipit_box){corner, corner}, (pipit_vec){rect.width, rect.height});
}

/* A little larger, so that rounding loses nothing. */
static inline pipit_bounds pipit_box_bounds(pipit_box box) {
  const double share = 2e-7;
  return (pipit_bounds){(float)(box.low.x - fabs(box.low.x) * share),
                        (float)(box.low.y - fabs(box.low.y) * share),
                        (float)(box.high.x + fabs(box.high.x) * share),
                        (float)(box.high.y + fabs(box.high.y) * share)};
}

static inline pipit_vec pipit_matrix_turn(const pipit_matrix *m, pipit_vec direction) {
  return pipit_along(pipit_times(m->across, direction.x), m->down, direction.y);
}

static inline pipit_vec pipit_matrix_apply(const pipit_matrix *m, pipit_vec point) {
  return pipit_add(pipit_matrix_turn(m, point), m->origin);
}

/* INNER first, then OUTER. */
static inline pipit_matrix pipit_matrix_multiply(const pipit_matrix *outer,
                                                 const pipit_matrix *inner) {
  return (pipit_matrix){pipit_matrix_turn(outer, inner->across),
                        pipit_matrix_turn(outer, inner->down),
                        pipit_matrix_apply(outer, inner->origin)};
}

static inline bool pipit_matrix_same(const pipit_matrix *a, const pipit_matrix *b) {
  return pipit_same(a->origin, b->origin) && pipit_same(a->across, b->across) &&
         pipit_same(a->down, b->down);
}

/* True if M is in range and does not flatten the plane. */
static inline bool pipit_matrix_is_sound(const pipit_matrix *m) {
  return pipit_in_range(m->origin) && pipit_in_range(m->across) && pipit_in_range(m->down) &&
         fabs(pipit_cross(m->across, m->down)) > 1e-12;
}

/* M must be sound. */
static inline pipit_matrix pipit_matrix_invert(const pipit_matrix *m) {
  const double k = 1 / pipit_cross(m->across, m->down);
  pipit_matrix inverse = {
      {m->down.y * k, -m->across.y * k}, {-m->down.x * k, m->across.x * k}, {0, 0}};
  inverse.origin = pipit_times(pipit_matrix_turn(&inverse, m->origin), -1);
  return inverse;
}

static inline pipit_box pipit_matrix_box(const pipit_matrix *m, pipit_box box) {
  const pipit_vec corner = pipit_matrix_apply(m, box.low), size = pipit_sub(box.high, box.low);
  return pipit_box_swept(
      pipit_box_swept((pipit_box){corner, corner}, pipit_times(m->across, size.x)),
      pipit_times(m->down, size.y));
}
