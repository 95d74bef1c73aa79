/* dynamics.c: adding bodies and joints, and the order of a step. */
#include "physics/member.h"

#include <stdlib.h>

#define LEAST_STRAY 2.0

static void destroy(pipit_rider *rider) {
  pipit_dynamics *const d = (pipit_dynamics *)rider;
  void *const arrays[] = {
      d->members.items,       d->roll.items,     d->problem.movers.items, d->problem.contacts.items,
      d->problem.links.items, d->outcomes.items, d->awake.items,          d->ties.items,
      d->linked.items,        d->pairs.items,    d->obstacles.items,      d->owners.items,
      d->near.items,          d->addresses.items};
  for (size_t i = 0; i < PIPIT_COUNT_OF(arrays); i++) free(arrays[i]);
  free(d);
}

static void call_roll(pipit_dynamics *d) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < d->roll.count; i++) {
    const pipit_collider_id id = d->roll.items[i].id;
    pipit_member_at(d, id)->listed = pipit_collider_at(d, id)->physical;
    if (pipit_member_at(d, id)->listed) d->roll.items[kept++] = d->roll.items[i];
  }
  d->roll.count = kept;
  pipit_sort_by_age(d->space, &d->roll);
  for (uint32_t i = 0; i < kept; i++)
    if (pipit_collider_at(d, d->roll.items[i].id)->rigid)
      pipit_rigid_survey(d, d->roll.items[i].id);
}

/* Adds a guess for each body that went far enough astray to pass through something. */
static bool guess_again(pipit_dynamics *d) {
  bool strayed = false;
  for (uint32_t i = 0; i < d->awake.count; i++) {
    pipit_role *const role = &pipit_member_at(d, d->awake.items[i])->now;
    const pipit_box box = pipit_collider_at(d, d->awake.items[i])->box;
    const pipit_outcome *const outcome = &d->outcomes.items[role->mover];
    const pipit_vec guess = role->guesses[role->guess_count - 1], way = pipit_unit(guess);
    const double along = pipit_bounded(pipit_dot(outcome->stride, way), 0, pipit_length(guess));
    const double stray = pipit_length(pipit_along(outcome->stride, way, -along));
    const double girth = pipit_least(box.high.x - box.low.x, box.high.y - box.low.y);
    if (stray <= pipit_most(girth / 4, LEAST_STRAY)) continue;
    role->guesses[role->guess_count++] = pipit_times(outcome->velocity, d->problem.dt);
    strayed = true;
  }
  return strayed;
}

static void solve(pipit_dynamics *d, uint32_t pass) {
  d->problem.contacts.count = d->pairs.count = d->problem.links.count = d->linked.count = 0;
  for (uint32_t i = 0; i < d->awake.count; i++) { /* This list grows. */
    pipit_ties_wake(d, d->awake.items[i]);
    pipit_contacts_find(d, d->awake.items[i], pass);
  }
  pipit_footings_recall(d);
  pipit_links_add(d);
  PIPIT_RESERVE(d->outcomes, d->problem.movers.count);
  d->solver(&d->problem, d->outcomes.items);
}

static void step(pipit_rider *rider, double dt) {
  pipit_dynamics *const d = (pipit_dynamics *)rider;
  d->problem.dt = dt;
  d->problem.movers.count = d->awake.count = 0;
  PIPIT_PUSH(d->problem.movers, (pipit_mover){0});
  call_roll(d);
  pipit_ties_find(d);
  for (uint32_t i = 0; i < d->roll.count; i++) {
    const pipit_collider_id id = d->roll.items[i].id;
    if (pipit_is_free(d, id) && !pipit_sleeps_on(d, id)) pipit_rigid_wake(d, id);
    if (pipit_collider_at(d, id)->rigid) pipit_collider_at(d, id)->body->stirred = false;
  }
  if (!d->awake.count) return;

  uint32_t pass = 0;
  do solve(d, ++pass);
  while (pass < PIPIT_MOST_PASSES && guess_again(d));

  pipit_footings_store(d);
  pipit_links_store(d);
  for (uint32_t i = 0; i < d->awake.count; i++) pipit_rigid_store(d, d->awake.items[i]);
  pipit_lull(d);
}

pipit_dynamics *pipit_dynamics_of(pipit_space *space, pipit_solver *solver,
                                  const pipit_vec *gravity) {
  if (!space->rider) space->rider = pipit_allocate(sizeof(pipit_dynamics));
  pipit_dynamics *const d = (pipit_dynamics *)space->rider;
  d->rider = (pipit_rider){step, destroy};
  d->space = space;
  d->solver = solver;
  d->gravity = gravity;
  d->problem.graze = PIPIT_GRAZE;
  return d;
}

static pipit_member *enrol(pipit_dynamics *d, pipit_collider_id id, bool rigid) {
  pipit_collider *const collider = pipit_collider_get(d->space, id);
  if (!collider) return NULL;
  while (d->members.count <= id) PIPIT_PUSH(d->members, (pipit_member){0});
  pipit_member *const member = pipit_member_at(d, id);
  if (!member->listed) PIPIT_PUSH(d->roll, (pipit_ranked){.id = id});
  *member = (pipit_member){.listed = true};
  collider->physical = true;
  collider->rigid = rigid;
  if (rigid) {
    collider->traits.body = true;
    if (!collider->body) collider->body = pipit_allocate(sizeof *collider->body);
    collider->body->stirred = true;
    pipit_world_steer(d->space->world, collider->node, true);
  }
  pipit_collider_refresh(d->space, id, true);
  return member;
}

void pipit_dynamics_add_body(pipit_dynamics *dynamics, pipit_collider_id id,
                             const pipit_matter *matter, pipit_motion *motion) {
  pipit_member *const member = enrol(dynamics, id, motion != NULL);
  if (!member) return;
  member->motion = motion;
  member->matter = (pipit_matter){pipit_bounded(matter->friction, 0, 1e3),
                                  pipit_bounded(matter->bounciness, 0, 1e3),
                                  pipit_within(matter->surface_speed, PIPIT_MOST_SPEED),
                                  pipit_bounded(matter->mass, PIPIT_LEAST_MASS, PIPIT_MOST_MASS),
                                  pipit_within(matter->gravity_scale, 1e6),
                                  pipit_bounded(matter->drag, 0, 1e6),
                                  pipit_bounded(matter->spin_drag, 0, 1e6),
                                  matter->upright != 0};
}

void pipit_dynamics_add_joint(pipit_dynamics *dynamics, pipit_collider_id id,
                              const pipit_joint *joint, pipit_grip *grip, const pipit_motion *to) {
  pipit_member *const member = enrol(dynamics, id, false);
  if (!member) return;
  member->grip = grip;
  member->to = to;
  member->joint = *joint;
}
