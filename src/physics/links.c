/* links.c: each kind of joint, as Chipmunk's constraints. */
#include "physics/chipmunk.h"

#define MENDING 0.2 /* The share of a joint's error that each step takes away. */
#define MOST_MENDING_SPEED 3000.0
#define MOST_MENDING_SPIN 60.0

static cpVect anchor_on(const cpBody *body, pipit_vec point) {
  return pipit_to_cp(
      pipit_shortened(pipit_sub(point, pipit_from_cp(body->p)), 2 * PIPIT_MOST_EXTENT));
}

static void add(pipit_rig *rig, cpConstraint *part, double most_mending, double step) {
  cpConstraintSetErrorBias(part, pow(1 - MENDING, 1 / step));
  cpConstraintSetMaxBias(part, most_mending);
  rig->parts[rig->count++] = part;
}

static void add_angular(pipit_rig *rig, const pipit_link *link, cpBody *a, cpBody *b, double step) {
  if (link->least_turn == link->most_turn) {
    cpGearJointInit(&rig->lock, a, b, link->least_turn, 1)->jAcc = link->strain.angular;
    add(rig, &rig->lock.constraint, MOST_MENDING_SPIN, step);
    return;
  }
  if (link->motor_torque > 0) {
    cpSimpleMotorInit(&rig->motor, a, b, -link->motor_speed)->jAcc = link->strain.motor;
    cpConstraintSetMaxForce(&rig->motor.constraint, link->motor_torque);
    add(rig, &rig->motor.constraint, 0, step);
  }
  if (isfinite(link->least_turn) || isfinite(link->most_turn)) {
    cpRotaryLimitJointInit(&rig->limit, a, b, link->least_turn, link->most_turn)->jAcc =
        link->strain.angular;
    add(rig, &rig->limit.constraint, MOST_MENDING_SPIN, step);
  }
}

/* A spring's force is taken as constant for a step, so a stiffer one than this would blow up. */
static double stiffest(const cpBody *a, const cpBody *b, cpVect on_a, cpVect on_b, double step) {
  const double give =
      a->m_inv + b->m_inv + a->i_inv * cpvlengthsq(on_a) + b->i_inv * cpvlengthsq(on_b);
  return 0.25 / (give * step * step);
}

static void add_linear(pipit_rig *rig, const pipit_link *link, cpBody *a, cpBody *b, double step) {
  const cpVect on_a = anchor_on(a, link->on_a), on_b = anchor_on(b, link->on_b);
  const cpVect strain = pipit_to_cp(link->strain.linear);
  switch (link->kind) {
  case PIPIT_RAIL:
    cpGrooveJointInit(&rig->linear.groove, a, b, on_a, anchor_on(a, link->end), on_b)->jAcc =
        strain;
    break;
  case PIPIT_ROD:
    /* Given its bodies, it would print a warning if its ends were at one place. */
    cpPinJointInit(&rig->linear.pin, NULL, NULL, cpvzero, cpv(1, 0))->jnAcc = strain.x;
    rig->linear.pin.constraint.a = a;
    rig->linear.pin.constraint.b = b;
    rig->linear.pin.anchorA = on_a;
    rig->linear.pin.anchorB = on_b;
    rig->linear.pin.dist = link->length;
    break;
  case PIPIT_ROPE:
    cpSlideJointInit(&rig->linear.slide, a, b, on_a, on_b, 0, link->length)->jnAcc = strain.x;
    break;
  case PIPIT_SPRING:
    cpDampedSpringInit(&rig->linear.spring, a, b, on_a, on_b, link->length,
                       pipit_least(link->stiffness, stiffest(a, b, on_a, on_b, step)),
                       link->damping);
    break;
  default: cpPivotJointInit(&rig->linear.pivot, a, b, on_a, on_b)->jAcc = strain;
  }
  add(rig, &rig->linear.pivot.constraint, MOST_MENDING_SPEED, step);
}

void pipit_rig_up(pipit_rig *rig, const pipit_link *link, cpBody *bodies, double step) {
  cpBody *const a = &bodies[link->a], *const b = &bodies[link->b];
  if (a->i_inv + b->i_inv > 0) add_angular(rig, link, a, b, step);
  add_linear(rig, link, a, b, step);
}

static cpVect linear_strain(const pipit_rig *rig, pipit_joint_kind kind) {
  switch (kind) {
  case PIPIT_RAIL: return rig->linear.groove.jAcc;
  case PIPIT_ROD: return cpv(rig->linear.pin.jnAcc, 0);
  case PIPIT_ROPE: return cpv(rig->linear.slide.jnAcc, 0);
  case PIPIT_SPRING: return cpv(rig->linear.spring.jAcc, 0);
  default: return rig->linear.pivot.jAcc;
  }
}

void pipit_rig_read(const pipit_rig *rig, pipit_link *link, double step) {
  link->strain = (pipit_strain){pipit_from_cp(linear_strain(rig, link->kind)),
                                rig->lock.jAcc + rig->limit.jAcc, rig->motor.jAcc};
  link->force = pipit_most(pipit_length(link->strain.linear) / step, link->force);
}
