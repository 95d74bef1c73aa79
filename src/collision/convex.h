/* convex.h: circles and convex polygons: how far apart two are, and when a moving one meets
   another.

   Shapes overlap only when they are more than PIPIT_SLOP into each other, yet a cast stops where
   they just meet.  So a body rests exactly on a floor, fits a gap of its own width, and never
   reaches the side of the next tile of that floor. */
#pragma once

#include "collision/plane.h"

#define PIPIT_SLOP 0.001
#define PIPIT_REACH 0.01 /* A body touches a solid that is this near. */
#define PIPIT_MAX_CORNERS 8

typedef struct {
  pipit_vec point;
  pipit_vec normal; /* Outward, of the side from here to the next corner. */
} pipit_corner;

/* With one corner, a circle or a point; otherwise a polygon, which has no radius. */
typedef struct {
  pipit_box box;
  double radius;
  uint32_t count;
  pipit_corner corners[PIPIT_MAX_CORNERS];
} pipit_convex;

typedef struct {
  double distance;  /* Negative for an overlap.  Too small between the corners of two polygons. */
  pipit_vec normal; /* The shortest way for the first shape to get away from the second. */
} pipit_gap;

typedef struct {
  double fraction;  /* Of the motion, at which the shapes meet. */
  double rank;      /* The same, for when they would overlap: this says which impact is first. */
  double clearance; /* How far from the end of the side, which settles a tie. */
  pipit_vec normal;
  bool inside; /* They overlap from the start. */
} pipit_impact;

pipit_convex pipit_convex_circle(pipit_vec center, double radius);

/* POINTS are distinct and go round a convex polygon, clockwise on screen.  Two make a line. */
pipit_convex pipit_convex_polygon(const pipit_vec *points, uint32_t count);

/* Stores SHAPE under the sound M in *OUT.  A circle stays one, of the right area. */
void pipit_convex_place(const pipit_convex *shape, const pipit_matrix *m, pipit_convex *out);

/* In these three, A is moved by AT. */
pipit_gap pipit_convex_gap(const pipit_convex *a, pipit_vec at, const pipit_convex *b);

/* The middle of what A and B, which meet along NORMAL, have in common. */
pipit_vec pipit_convex_meeting(const pipit_convex *a, pipit_vec at, const pipit_convex *b,
                               pipit_vec normal);

/* Returns true, and says how in *OUT, if A gets more than DEPTH into B as it goes on by MOTION.  A
   point needs no depth: it would slip between tiles. */
bool pipit_convex_cast(const pipit_convex *a, pipit_vec at, pipit_vec motion, const pipit_convex *b,
                       double depth, pipit_impact *out);

/* True if A comes before B, both being impacts of MOTION. */
bool pipit_impact_precedes(const pipit_impact *a, const pipit_impact *b, pipit_vec motion);
