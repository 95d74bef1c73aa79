/* hull.h: convex polygons that hold all the texels that a light, or one of its shadows, touches. */
#pragma once

#include "base/math2d.h"

/* A box, cut by an octagon, a cone and a shadow's three sides, has up to 17. */
#define PIPIT_HULL_CORNERS 20

#define PIPIT_NO_BOUNDS ((pipit_bounds){INFINITY, INFINITY, -INFINITY, -INFINITY})

typedef struct {
  uint32_t count; /* Zero if it is empty. */
  pipit_point corners[PIPIT_HULL_CORNERS];
} pipit_hull;

static inline pipit_point pipit_toward(pipit_point from, pipit_point to) {
  return (pipit_point){to.x - from.x, to.y - from.y};
}

/* Positive if B points to the right of A, on screen. */
static inline float pipit_wedge(pipit_point a, pipit_point b) { return a.x * b.y - a.y * b.x; }

static inline pipit_bounds pipit_bounds_with(pipit_bounds bounds, pipit_point point) {
  return (pipit_bounds){pipit_min(point.x, bounds.left), pipit_min(point.y, bounds.top),
                        pipit_max(point.x, bounds.right), pipit_max(point.y, bounds.bottom)};
}

/* What of a box of SIZE is within a cone of SPREAD radians about the x axis of the unit disc, which
   TO_DISC leads to. */
pipit_hull pipit_hull_of_light(pipit_size size, pipit_affine to_disc, float spread);

/* Cuts HULL down to where the edge FROM TO may hide some of a disc of RADIUS at CENTER. */
void pipit_hull_cut_to_shadow(pipit_hull *hull, pipit_point center, float radius, pipit_point from,
                              pipit_point to);

pipit_bounds pipit_hull_bounds(const pipit_hull *hull);
