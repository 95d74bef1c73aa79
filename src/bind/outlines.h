/* outlines.h: reading the outlines of a hitbox or a silhouette.

   They are an f64vector: for each a kind, as a tile's shapes have, a count, and that many points' x
   and y. */
#pragma once

#include "bind/primitive.h"
#include "collision/plane.h"
#include "map/tiles.h"

typedef struct {
  uint32_t kind, count;
  const pipit_vec *points;
} pipit_outline;

/* Those that have yet to be read. */
typedef struct {
  const double *numbers;
  size_t length;
} pipit_outlines;

/* Good for as long as BYTEVECTOR is held. */
static inline pipit_outlines pipit_to_outlines(SCM bytevector) {
  const size_t length = scm_c_bytevector_length(bytevector) / sizeof(double);
  return (pipit_outlines){pipit_to_struct(bytevector, length * sizeof(double)), length};
}

/* Returns false at the end, or at one that makes no sense.  Raises no error. */
static inline bool pipit_next_outline(pipit_outlines *rest, pipit_outline *out) {
  if (rest->length < 2) return false;
  const double kind = rest->numbers[0], count = rest->numbers[1];
  if (!(kind >= 0 && kind <= PIPIT_TILE_POLYLINE && count >= 0 &&
        count * 2 <= (double)(rest->length - 2)))
    return false;
  *out = (pipit_outline){(uint32_t)kind, (uint32_t)count, (const pipit_vec *)(rest->numbers + 2)};
  const size_t taken = 2 + 2 * (size_t)out->count;
  *rest = (pipit_outlines){rest->numbers + taken, rest->length - taken};
  return true;
}
