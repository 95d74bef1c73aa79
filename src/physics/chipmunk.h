/* chipmunk.h: what the files of the solver share.

   They use Chipmunk's bodies, arbiters and constraints, but no cpSpace.  That keeps impulses, sleep
   and an order of its own where a rewind cannot reach, and its collision detection has assertions
   that no check of ours could rule out. */
#pragma once

#include "physics/solver.h"

#include <chipmunk/chipmunk_private.h>

static inline cpVect pipit_to_cp(pipit_vec v) { return cpv(v.x, v.y); }
static inline pipit_vec pipit_from_cp(cpVect v) { return (pipit_vec){v.x, v.y}; }

/* mass.c */

/* Makes the zeroed BODY stand for MOVER, unturned and with its position at the centre of mass. */
void pipit_embody(cpBody *body, const pipit_mover *mover);

/* links.c */

/* The constraints that one link comes down to. */
typedef struct {
  union {
    cpPivotJoint pivot;
    cpGrooveJoint groove;
    cpSlideJoint slide;
    cpPinJoint pin;
    cpDampedSpring spring;
  } linear;
  cpGearJoint lock;
  cpRotaryLimitJoint limit;
  cpSimpleMotor motor;
  cpConstraint *parts[3]; /* Those in use; the last is the linear one. */
  uint32_t count;
} pipit_rig;

/* Makes the zeroed RIG stand for LINK among BODIES, in steps of STEP seconds. */
void pipit_rig_up(pipit_rig *rig, const pipit_link *link, cpBody *bodies, double step);

/* Stores in LINK what RIG bore in the last STEP. */
void pipit_rig_read(const pipit_rig *rig, pipit_link *link, double step);
