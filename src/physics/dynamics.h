/* dynamics.h: rigid bodies and joints, as colliders of a space.

   All that one tick leaves for the next is in the nodes' fields, and in motions and grips.  The
   caller owns those, and may put any bits in them; they hold no address or index.  So a space that
   is built anew on the same memory goes on exactly as the old one would have. */
#pragma once

#include "collision/space.h"
#include "physics/solver.h"

#define PIPIT_MOST_FOOTINGS 16

/* A spot that pressed in the last tick, so that the next need not find its impulses from nothing.
 */
typedef struct {
  float x, y; /* From the body's origin, along the world's axes. */
  float normal_x, normal_y;
  float push, rub;
} pipit_footing;

/* What changes of a rigid body.  It starts as zeros.  (pipit physics body) knows this order. */
typedef struct {
  double spin, impact;
  pipit_burden push, blow;
  uint64_t seal;         /* While it sleeps, a hash of all about it; or else zero. */
  uint64_t surroundings; /* And one of what was near it then. */
  pipit_vec berth;       /* It has been about here, */
  double berth_angle;
  uint32_t calm; /* for this many ticks. */
  uint32_t footing_count;
  pipit_footing footings[PIPIT_MOST_FOOTINGS];
} pipit_motion;

typedef struct {
  double friction, bounciness, surface_speed;
  double mass, gravity_scale, drag, spin_drag, upright; /* These are for a rigid body. */
} pipit_matter;

/* What changes of a joint.  It starts as zeros.  (pipit physics joint) knows this order. */
typedef struct {
  double bound, broken, force;
  pipit_vec anchor; /* On the second body, in its coordinates; or with only one, in the world. */
  double length, angle; /* Between the ends, when it was bound. */
  pipit_vec place;      /* Where the joint was in the last tick; or with only one body, at first. */
  double heading;
  pipit_strain strain;
} pipit_grip;

/* Numbers that are left to how things stand when it is bound are NaN. */
typedef struct {
  double kind, collides, strength;
  pipit_vec anchor, end;
  double length, stiffness, damping;
  double least_angle, most_angle, motor_speed, motor_torque;
} pipit_joint;

typedef struct pipit_dynamics pipit_dynamics;

/* Returns SPACE's, which it gets now if it has none, and which ends with it.  GRAVITY is read in
   each step. */
pipit_dynamics *pipit_dynamics_of(pipit_space *space, pipit_solver *solver,
                                  const pipit_vec *gravity);

/* These hold until the collider is described again or removed, and the memory must last as long.
   Numbers are brought within their limits. */

/* Gives a collider MATTER.  With a MOTION, it is rigid. */
void pipit_dynamics_add_body(pipit_dynamics *dynamics, pipit_collider_id id,
                             const pipit_matter *matter, pipit_motion *motion);

/* Makes a collider a joint, between the nearest rigid body above it or else its own place, and the
   body whose motion is TO.  With a null TO, it holds the body above it to the world. */
void pipit_dynamics_add_joint(pipit_dynamics *dynamics, pipit_collider_id id,
                              const pipit_joint *joint, pipit_grip *grip, const pipit_motion *to);
