/* solver.c: the steps within a tick.

   Each solves for velocities and then moves, so that a velocity that the game has set meets the
   contacts before it moves anything.  A contact that is still open lets its bodies close the gap
   and no more, so nothing fast passes through anything thin. */
#include "physics/chipmunk.h"

#include <stdlib.h>

#define STEPS 4
#define ITERATIONS 10 /* Even, so that the points of a contact end up in their order. */
#define EASING 0.2    /* The share of an overlap that each step takes away. */
#define MOST_EASING_SPEED 400.0
#define LEAST_BOUNCE_SPEED 30.0 /* Or a ball would never come to rest. */

typedef struct {
  cpVect center, force;
  double torque, damping, spin_damping;
} start;

typedef struct {
  cpArbiter arbiter;
  struct cpContact points[2];
} meeting;

typedef struct {
  pipit_problem *problem;
  pipit_outcome *outcomes;
  double step;
  cpBody *bodies;
  start *starts;
  meeting *meetings;
  pipit_rig *rigs;
} solving;

static void set_up_body(const solving *s, uint32_t index) {
  const pipit_mover *const mover = &s->problem->movers.items[index];
  cpBody *const body = &s->bodies[index];
  pipit_embody(body, mover);
  s->starts[index] = (start){body->p, body->f, body->t, exp(-mover->drag * s->step),
                             exp(-mover->spin_drag * s->step)};
  s->outcomes[index].impact = 0;
}

static void set_up_meeting(const solving *s, uint32_t index) {
  const pipit_contact *const contact = &s->problem->contacts.items[index];
  meeting *const m = &s->meetings[index];
  const cpVect normal = pipit_to_cp(contact->normal);
  m->arbiter = (cpArbiter){.u = contact->friction,
                           .surface_vr = cpvmult(cpvperp(normal), -contact->surface_speed),
                           .body_a = &s->bodies[contact->a],
                           .body_b = &s->bodies[contact->b],
                           .count = (int)contact->count,
                           .contacts = m->points,
                           .n = normal,
                           .state = CP_ARBITER_STATE_NORMAL};
  for (uint32_t i = 0; i < contact->count; i++)
    m->points[i] =
        (struct cpContact){.jnAcc = contact->spots[i].push, .jtAcc = contact->spots[i].rub};
}

/* From the centre of a body to what was at POINT when the tick began. */
static cpVect arm(const solving *s, uint32_t index, pipit_vec point) {
  return cpTransformVect(s->bodies[index].transform,
                         cpvsub(pipit_to_cp(point), s->starts[index].center));
}

typedef struct {
  double gap, speed; /* The speed is that of closing. */
} approach;

/* Brings a point of a meeting up to date. */
static approach follow(const solving *s, uint32_t index, uint32_t which) {
  const pipit_contact *const contact = &s->problem->contacts.items[index];
  cpBody *const a = &s->bodies[contact->a], *const b = &s->bodies[contact->b];
  struct cpContact *const point = &s->meetings[index].points[which];
  const cpVect n = pipit_to_cp(contact->normal);
  point->r1 = cpvadd(arm(s, contact->a, contact->spots[which].on_a), cpvmult(n, contact->radius_a));
  point->r2 = cpvsub(arm(s, contact->b, contact->spots[which].on_b), cpvmult(n, contact->radius_b));
  return (approach){cpvdot(cpvadd(cpvsub(point->r2, point->r1), cpvsub(b->p, a->p)), n),
                    -cpvdot(relative_velocity(a, b, point->r1, point->r2), n)};
}

static void note_impact(const solving *s, const pipit_contact *contact, double speed) {
  s->outcomes[contact->a].impact = pipit_most(speed, s->outcomes[contact->a].impact);
  s->outcomes[contact->b].impact = pipit_most(speed, s->outcomes[contact->b].impact);
}

static void prepare_meeting(const solving *s, uint32_t index) {
  const pipit_contact *const contact = &s->problem->contacts.items[index];
  meeting *const m = &s->meetings[index];
  approach approaches[2];
  for (uint32_t i = 0; i < contact->count; i++) approaches[i] = follow(s, index, i);
  cpArbiterPreStep(&m->arbiter, s->step, PIPIT_SINKAGE, EASING);
  for (uint32_t i = 0; i < contact->count; i++) {
    const double room = pipit_most(approaches[i].gap, 0) / s->step, speed = approaches[i].speed;
    const bool strikes = speed > room;
    const bool bounces = strikes && contact->bounciness > 0 && speed > LEAST_BOUNCE_SPEED;
    if (strikes) note_impact(s, contact, speed);
    m->points[i].bounce = bounces ? -contact->bounciness * speed : room;
    m->points[i].bias = pipit_least(m->points[i].bias, MOST_EASING_SPEED) - room;
  }
}

/* Chipmunk aborts at a velocity that is not finite, which a joint that is fought can give. */
static void restrain(cpBody *body) {
  body->v = pipit_to_cp(pipit_shortened(pipit_from_cp(body->v), PIPIT_MOST_SPEED));
  body->w = pipit_within(body->w, PIPIT_MOST_SPIN);
  body->v_bias = pipit_to_cp(pipit_shortened(pipit_from_cp(body->v_bias), PIPIT_MOST_SPEED));
  body->w_bias = pipit_within(body->w_bias, PIPIT_MOST_SPIN);
}

static void accelerate(const solving *s, uint32_t index) {
  cpBody *const body = &s->bodies[index];
  const start *const first = &s->starts[index];
  restrain(body);
  body->v = cpvmult(body->v, first->damping);
  body->w *= first->spin_damping;
  body->f = first->force;
  body->t = first->torque;
  cpBodyUpdateVelocity(body, pipit_to_cp(s->problem->movers.items[index].gravity), 1, s->step);
}

/* The two points take turns to go first, or a column would lean toward one of them. */
static void press(meeting *m) {
  cpArbiterApplyImpulse(&m->arbiter);
  if (m->arbiter.count < 2) return;
  const struct cpContact first = m->points[0];
  m->points[0] = m->points[1];
  m->points[1] = first;
}

#define FOR_EACH_CONSTRAINT(s, method, argument)                                                   \
  for (const pipit_rig *rig = (s)->rigs; rig < (s)->rigs + (s)->problem->links.count; rig++)       \
    for (cpConstraint *const *part = rig->parts; part < rig->parts + rig->count; part++)           \
  (*part)->klass->method(*part, argument)

static void take_step(const solving *s) {
  pipit_problem *const problem = s->problem;
  const uint32_t contacts = problem->contacts.count;
  for (uint32_t i = 0; i < contacts; i++) prepare_meeting(s, i);
  FOR_EACH_CONSTRAINT(s, preStep, s->step);
  for (uint32_t i = 0; i < problem->movers.count; i++) accelerate(s, i);

  FOR_EACH_CONSTRAINT(s, applyCachedImpulse, 1);
  for (uint32_t i = 0; i < contacts; i++) cpArbiterApplyCachedImpulse(&s->meetings[i].arbiter, 1);
  for (int iteration = 0; iteration < ITERATIONS; iteration++) {
    FOR_EACH_CONSTRAINT(s, applyImpulse, s->step);
    for (uint32_t i = 0; i < contacts; i++) press(&s->meetings[i]);
  }

  for (uint32_t i = 0; i < contacts; i++)
    problem->contacts.items[i].pressed |=
        s->meetings[i].points[0].jnAcc > 0 || s->meetings[i].points[1].jnAcc > 0;
  for (uint32_t i = 0; i < problem->links.count; i++)
    pipit_rig_read(&s->rigs[i], &problem->links.items[i], s->step);
  for (uint32_t i = 0; i < problem->movers.count; i++) {
    restrain(&s->bodies[i]);
    cpBodyUpdatePosition(&s->bodies[i], s->step);
  }
}

static void read_meeting(const solving *s, uint32_t index) {
  pipit_contact *const contact = &s->problem->contacts.items[index];
  for (uint32_t i = 0; i < contact->count; i++) {
    const approach last = follow(s, index, i);
    if (last.gap < s->problem->graze) note_impact(s, contact, last.speed);
    contact->spots[i].push = s->meetings[index].points[i].jnAcc;
    contact->spots[i].rub = s->meetings[index].points[i].jtAcc;
  }
}

static void read_body(const solving *s, uint32_t index) {
  const cpBody *const body = &s->bodies[index];
  const pipit_vec origin = s->problem->movers.items[index].origin;
  const cpVect center = s->starts[index].center;
  const cpVect swing = cpvsub(arm(s, index, origin), cpvsub(pipit_to_cp(origin), center));
  s->outcomes[index] =
      (pipit_outcome){pipit_from_cp(cpvadd(cpvsub(body->p, center), swing)), body->a,
                      pipit_from_cp(body->v), body->w, s->outcomes[index].impact};
}

void pipit_solve(pipit_problem *problem, pipit_outcome *outcomes) {
  const uint32_t movers = problem->movers.count, contacts = problem->contacts.count;
  const solving s = {problem,
                     outcomes,
                     problem->dt / STEPS,
                     pipit_allocate((movers + 1) * sizeof *s.bodies),
                     pipit_allocate((movers + 1) * sizeof *s.starts),
                     pipit_allocate((contacts + 1) * sizeof *s.meetings),
                     pipit_allocate((problem->links.count + 1) * sizeof *s.rigs)};
  for (uint32_t i = 0; i < movers; i++) set_up_body(&s, i);
  for (uint32_t i = 0; i < contacts; i++) set_up_meeting(&s, i);
  for (uint32_t i = 0; i < problem->links.count; i++)
    pipit_rig_up(&s.rigs[i], &problem->links.items[i], s.bodies, s.step);

  for (int i = 0; i < STEPS; i++) take_step(&s);

  for (uint32_t i = 0; i < contacts; i++) read_meeting(&s, i);
  for (uint32_t i = 0; i < movers; i++) read_body(&s, i);
  free(s.bodies);
  free(s.starts);
  free(s.meetings);
  free(s.rigs);
}
