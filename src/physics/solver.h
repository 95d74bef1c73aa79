/* solver.h: one tick of rigid bodies, as a problem for Chipmunk.

   The solver keeps nothing between calls, and takes everything in the order given.  It is all that
   needs Chipmunk, so it is in a library of its own, and is reached through a pointer.  Points and
   directions are in the world.  Within the limits here, no problem trips one of Chipmunk's
   assertions. */
#pragma once

#include "base/array.h"
#include "collision/convex.h"

#define PIPIT_LEAST_MASS 1e-6
#define PIPIT_MOST_MASS 1e9
#define PIPIT_MOST_SPEED 12000.0
#define PIPIT_MOST_SPIN 240.0
#define PIPIT_MOST_EXTENT 1e5 /* Of a body's pieces and anchors, from its origin. */
#define PIPIT_MOST_FORCE 1e18 /* And torque, and impulse. */
#define PIPIT_SINKAGE 0.05    /* How far things may rest in each other. */

/* Forces or impulses, summed before the centre of mass is known. */
typedef struct {
  pipit_vec whole;
  pipit_vec levered; /* The part that was applied at given points, */
  double torque;     /* and its moment about the body's origin, with any pure torque. */
} pipit_burden;

typedef struct {
  double mass; /* Zero if nothing can move it: it then goes on as it is going. */
  const pipit_convex *pieces;
  uint32_t piece_count;
  bool upright;
  pipit_vec gravity;
  double drag, spin_drag;
  pipit_burden push, blow; /* Of the blow, only the spin that it gives has yet to be applied. */
  pipit_vec origin, velocity;
  double spin;
} pipit_mover;

/* What the tick has made of a mover. */
typedef struct {
  pipit_vec stride; /* Of its origin. */
  double turn;
  pipit_vec velocity;
  double spin;
  double impact; /* The greatest speed at which it met anything. */
} pipit_outcome;

typedef struct {
  pipit_vec on_a, on_b; /* For a circle, its centre. */
  double push, rub;     /* The last impulses along the normal and across it, which are updated. */
} pipit_contact_spot;

/* Where two movers meet, or may meet within the tick.  One of them has mass. */
typedef struct {
  uint32_t a, b;
  pipit_vec normal; /* From A to B. */
  double radius_a, radius_b;
  double friction, bounciness, surface_speed;
  uint32_t count;
  pipit_contact_spot spots[2];
  bool pressed; /* Set if they did meet. */
} pipit_contact;

typedef enum {
  PIPIT_HINGE,
  PIPIT_WELD,
  PIPIT_RAIL,
  PIPIT_ROD,
  PIPIT_ROPE,
  PIPIT_SPRING,
  PIPIT_JOINT_KINDS
} pipit_joint_kind;

/* The last impulses of a joint's parts. */
typedef struct {
  pipit_vec linear;
  double angular, motor;
} pipit_strain;

/* A joint between two movers, one of which has mass. */
typedef struct {
  uint32_t a, b;
  pipit_joint_kind kind;
  pipit_vec on_a, on_b;
  pipit_vec end; /* Of a rail, which starts at ON_A. */
  double length, stiffness, damping;
  double least_turn, most_turn; /* Of B against A, from where they are now. */
  double motor_speed, motor_torque;
  pipit_strain strain; /* Updated. */
  double force;        /* Set to the greatest that it bore. */
} pipit_link;

typedef struct {
  double dt, graze; /* Things that end up within GRAZE have met. */
  PIPIT_ARRAY(pipit_mover) movers;
  PIPIT_ARRAY(pipit_contact) contacts;
  PIPIT_ARRAY(pipit_link) links;
} pipit_problem;

/* Stores an outcome for each of PROBLEM's movers. */
typedef void pipit_solver(pipit_problem *problem, pipit_outcome *outcomes);

pipit_solver pipit_solve;

/* The name of the kind of smob that holds the address of a pointer to it. */
#define PIPIT_SOLVER_SMOB "pipit-solver"

/* VALUE, brought to within LOW and HIGH.  A NaN counts as zero. */
static inline double pipit_bounded(double value, double low, double high) {
  return pipit_least(pipit_most(isnan(value) ? 0 : value, low), high);
}

static inline double pipit_within(double value, double limit) {
  return pipit_bounded(value, -limit, limit);
}

/* V, made no longer than LIMIT. */
static inline pipit_vec pipit_shortened(pipit_vec v, double limit) {
  if (pipit_dot(v, v) <= limit * limit) return v;
  const pipit_vec finite = {pipit_within(v.x, 1e100), pipit_within(v.y, 1e100)};
  return pipit_times(pipit_unit(finite), pipit_least(pipit_length(finite), limit));
}

static inline pipit_vec pipit_rotated(pipit_vec v, double angle) {
  return pipit_along(pipit_times(v, cos(angle)), pipit_turned(v), sin(angle));
}
