/* mass.c: a body's centre of mass and moment of inertia, its mass being spread over its pieces. */
#include "physics/chipmunk.h"

/* Radii of gyration.  With much less than the first, a joint's equations could be singular. */
#define LEAST_GYRATION 0.5
#define SHAPELESS_GYRATION 8.0

typedef struct {
  double area;
  cpVect center;
  double moment; /* About its centre, for a mass of one. */
} slab;

/* A line weighs as if it were a pixel thick. */
static slab slab_of(const pipit_convex *piece, pipit_vec origin) {
  const cpVect first = pipit_to_cp(pipit_sub(piece->corners[0].point, origin));
  if (piece->count == 1)
    return (slab){cpAreaForCircle(0, piece->radius), first,
                  cpMomentForCircle(1, 0, piece->radius, cpvzero)};

  cpVect points[PIPIT_MAX_CORNERS], farthest = cpvzero;
  const int count = (int)piece->count;
  for (int i = 0; i < count; i++) {
    points[i] = pipit_to_cp(pipit_sub(piece->corners[i].point, piece->corners[0].point));
    if (cpvlengthsq(points[i]) > cpvlengthsq(farthest)) farthest = points[i];
  }
  const double area = fabs(cpAreaForPoly(count, points, 0));
  if (area <= 1e-9 * cpvlengthsq(farthest) + 1e-12)
    return (slab){cpvlength(farthest), cpvadd(first, cpvmult(farthest, 0.5)),
                  cpMomentForBox(1, cpvlength(farthest), 0)};
  const cpVect center = cpCentroidForPoly(count, points);
  return (slab){area, cpvadd(first, center), cpMomentForPoly(1, count, points, cpvneg(center), 0)};
}

static slab slab_of_all(const pipit_mover *mover) {
  slab sum = {0};
  for (uint32_t i = 0; i < mover->piece_count; i++) {
    const slab part = slab_of(&mover->pieces[i], mover->origin);
    sum.area += part.area;
    sum.center = cpvadd(sum.center, cpvmult(part.center, part.area));
    sum.moment += part.area * (part.moment + cpvlengthsq(part.center));
  }
  if (sum.area < 1e-12) return (slab){.moment = SHAPELESS_GYRATION * SHAPELESS_GYRATION};
  sum.center = cpvmult(sum.center, 1 / sum.area);
  sum.moment =
      pipit_most(sum.moment / sum.area - cpvlengthsq(sum.center), LEAST_GYRATION * LEAST_GYRATION);
  return sum;
}

static double torque_about(cpVect center, const pipit_burden *load) {
  return load->torque - cpvcross(center, pipit_to_cp(load->levered));
}

void pipit_embody(cpBody *body, const pipit_mover *mover) {
  const slab whole = slab_of_all(mover);
  if (mover->mass > 0) {
    cpBodyInit(body, mover->mass, mover->upright ? INFINITY : mover->mass * whole.moment);
  } else {
    cpBodyInit(body, 1, 1);
    cpBodySetType(body, CP_BODY_TYPE_KINEMATIC);
  }
  cpBodySetPosition(body, cpvadd(pipit_to_cp(mover->origin), whole.center));
  body->v = pipit_to_cp(mover->velocity);
  body->w = pipit_within(mover->spin + torque_about(whole.center, &mover->blow) * body->i_inv,
                         PIPIT_MOST_SPIN);
  body->f = pipit_to_cp(mover->push.whole);
  body->t = torque_about(whole.center, &mover->push);
}
