/* manifold.h: the spots at which one convex piece presses on another, or soon may. */
#pragma once

#include "physics/solver.h"

typedef struct {
  pipit_convex shape;
  bool one_way;
} pipit_obstacle;

/* Obstacles that make one surface, such as tiles.  Nothing meets the seams between them. */
typedef struct {
  const pipit_obstacle *items;
  uint32_t count;
} pipit_surface;

/* Finds how PIECE, once moved by AT, meets OBSTACLE, which is in SURFACE.  Stores the normal, radii
   and spots of *OUT, whose B is the piece where it is now.  False if they do not face each other.
 */
bool pipit_manifold_find(const pipit_convex *piece, pipit_vec at, const pipit_obstacle *obstacle,
                         pipit_surface surface, pipit_contact *out);
