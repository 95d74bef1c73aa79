/* rigid.c: from a rigid body's node to a mover, and from its outcome back. */
#include "physics/member.h"

#define MOST_GRAVITY 1e9
#define LEAST_FENCED 0.5 /* Pixels in a tick. */

static pipit_frame frame_above(const pipit_dynamics *d, pipit_node node) {
  const pipit_world *const world = d->space->world;
  const bool pinned = pipit_world_fields(world, node)->flags & PIPIT_NODE_PINNED;
  return pipit_frame_of(d->space, pinned ? 0 : pipit_world_parent(world, node), d->problem.dt);
}

static bool is_small_enough(const pipit_collider *collider) {
  const pipit_box box = pipit_box_moved(collider->box, pipit_times(collider->matrix.origin, -1));
  return pipit_most(pipit_most(-box.low.x, -box.low.y), pipit_most(box.high.x, box.high.y)) <=
         PIPIT_MOST_EXTENT;
}

void pipit_rigid_survey(pipit_dynamics *d, pipit_collider_id id) {
  pipit_member *const member = pipit_member_at(d, id);
  const pipit_collider *const collider = pipit_collider_at(d, id);
  const pipit_fields *const fields = pipit_world_fields(d->space->world, collider->node);
  member->now =
      (pipit_role){.free = fields && !fields->halted && !collider->terrain &&
                           pipit_matrix_is_sound(&collider->matrix) && is_small_enough(collider)};
  if (member->now.free) return;
  member->motion->push = (pipit_burden){0};
  member->motion->impact = 0;
  member->motion->seal = 0;
}

static pipit_burden bounded(pipit_burden load) {
  return (pipit_burden){pipit_shortened(load.whole, PIPIT_MOST_FORCE),
                        pipit_shortened(load.levered, PIPIT_MOST_FORCE),
                        pipit_within(load.torque, PIPIT_MOST_FORCE)};
}

static double size_of(const pipit_collider *collider) {
  double size = 0;
  for (uint32_t i = 0; i < collider->pieces.count; i++) {
    const pipit_convex *const piece = &collider->pieces.items[i];
    for (uint32_t j = 0; j < piece->count; j++) {
      const pipit_vec arm = pipit_sub(piece->corners[j].point, collider->matrix.origin);
      size = pipit_most(size, pipit_length(arm) + piece->radius);
    }
  }
  return size;
}

static pipit_mover mover_of(const pipit_dynamics *d, pipit_collider_id id) {
  const pipit_member *const member = pipit_member_at(d, id);
  const pipit_collider *const collider = pipit_collider_at(d, id);
  const pipit_fields *const fields = pipit_world_fields(d->space->world, collider->node);
  const pipit_matter *const matter = &member->matter;
  const pipit_vec own = pipit_shortened((pipit_vec){fields->velocity_x, fields->velocity_y}, 1e50);
  return (pipit_mover){
      .mass = matter->mass,
      .pieces = collider->pieces.items,
      .piece_count = collider->pieces.count,
      .upright = matter->upright != 0,
      .gravity = pipit_times(pipit_shortened(*d->gravity, MOST_GRAVITY), matter->gravity_scale),
      .drag = matter->drag,
      .spin_drag = matter->spin_drag,
      .push = bounded(member->motion->push),
      .blow = bounded(member->motion->blow),
      .origin = collider->matrix.origin,
      .velocity = pipit_shortened(pipit_matrix_turn(&member->now.parent, own), PIPIT_MOST_SPEED),
      .spin = matter->upright != 0 ? 0 : pipit_within(member->motion->spin, PIPIT_MOST_SPIN)};
}

uint32_t pipit_rigid_wake(pipit_dynamics *d, pipit_collider_id id) {
  pipit_role *const role = &pipit_member_at(d, id)->now;
  if (role->mover) return role->mover;
  const pipit_collider *const collider = pipit_collider_at(d, id);
  const double dt = d->problem.dt;
  role->parent = frame_above(d, collider->node).matrix;
  const pipit_mover mover = mover_of(d, id);
  const pipit_vec pull = pipit_along(mover.gravity, mover.push.whole, 1 / mover.mass);
  const bool round = mover.piece_count == 1 && mover.pieces[0].count == 1;
  role->size = size_of(collider);
  role->sweep = round ? 0 : pipit_least(fabs(mover.spin) * dt, 1) * role->size;
  role->guesses[role->guess_count++] =
      pipit_times(pipit_shortened(pipit_along(mover.velocity, pull, dt), PIPIT_MOST_SPEED), dt);
  role->mover = d->problem.movers.count;
  PIPIT_PUSH(d->problem.movers, mover);
  PIPIT_PUSH(d->awake, id);
  return role->mover;
}

/* The largest of the circles that are about a piece's middle, and reach half way to its sides. */
static pipit_convex core_of(const pipit_pieces *pieces) {
  pipit_convex core = {.radius = -1};
  for (const pipit_convex *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
    pipit_vec middle = PIPIT_NO_VEC;
    for (uint32_t i = 0; i < piece->count; i++)
      middle = pipit_along(middle, piece->corners[i].point, 1.0 / piece->count);
    const pipit_convex dot = pipit_convex_circle(middle, 0);
    const double radius = pipit_most(-pipit_convex_gap(&dot, PIPIT_NO_VEC, piece).distance / 2, 0);
    if (radius > core.radius) core = pipit_convex_circle(middle, radius);
  }
  return core;
}

/* A body that is struck again and again in one tick may go where it has no contact.  This stops it
   before its core is in a still solid, so that the next tick puts it out on the right side. */
static void fence_in(pipit_dynamics *d, pipit_collider_id id, pipit_outcome *outcome) {
  const pipit_collider *const collider = pipit_collider_at(d, id);
  if (!collider->pieces.count || pipit_length(outcome->stride) < LEAST_FENCED) return;
  pipit_convex core = core_of(&collider->pieces);
  const pipit_vec arm = pipit_sub(core.corners[0].point, collider->matrix.origin);
  const pipit_vec way =
      pipit_add(outcome->stride, pipit_sub(pipit_rotated(arm, outcome->turn), arm));
  const pipit_probe probe = {&(pipit_pieces){&core, 1, 1}, core.box, .flatness = INFINITY,
                             .cornered = true};
  pipit_hit hit = {0};
  pipit_space_near(d->space, pipit_box_swept(core.box, way), false, &d->near);
  pipit_sort_by_age(d->space, &d->near);
  for (uint32_t i = 0; i < d->near.count; i++) {
    const pipit_collider_id other = d->near.items[i].id;
    const pipit_collider *const it = pipit_collider_at(d, other);
    if (!it->rigid && !pipit_collider_moves(it) && pipit_rigid_meets(d, id, other))
      pipit_probe_cast_at(d->space, &probe, PIPIT_NO_VEC, way, other, &hit);
  }
  if (!hit.collider) return;
  outcome->stride = pipit_along(outcome->stride, way, hit.impact.fraction - 1);
  if (pipit_dot(outcome->velocity, hit.impact.normal) < 0)
    outcome->velocity = pipit_without(outcome->velocity, hit.impact.normal);
}

void pipit_rigid_store(pipit_dynamics *d, pipit_collider_id id) {
  const pipit_member *const member = pipit_member_at(d, id);
  const pipit_collider *const collider = pipit_collider_at(d, id);
  pipit_outcome *const outcome = &d->outcomes.items[member->now.mover];
  fence_in(d, id, outcome);
  pipit_world *const world = d->space->world;
  pipit_motion *const motion = member->motion;
  motion->spin = outcome->spin + 0.0; /* These sums turn minus zero into zero. */
  motion->impact = outcome->impact;
  motion->push = motion->blow = (pipit_burden){0};
  motion->seal = 0;

  const pipit_matrix *const parent = &member->now.parent;
  if (!pipit_matrix_is_sound(parent)) return;
  const pipit_matrix inverse = pipit_matrix_invert(parent);
  const pipit_vec shift = pipit_matrix_turn(&inverse, outcome->stride);
  const pipit_vec velocity = pipit_matrix_turn(&inverse, outcome->velocity);
  pipit_fields *const fields = pipit_world_fields(world, collider->node);
  fields->x += shift.x;
  fields->y += shift.y;
  fields->velocity_x = velocity.x + 0.0;
  fields->velocity_y = velocity.y + 0.0;
  pipit_look *const look = (pipit_look *)pipit_world_look(world, collider->node);
  if (look != &pipit_plain_look)
    look->rotation +=
        pipit_cross(parent->across, parent->down) < 0 ? -outcome->turn : outcome->turn;
  if (!fields->alert) pipit_world_wake(world, collider->node);
  fields->alert = PIPIT_ALERT_TICKS;

  PIPIT_PUSH(collider->body->bends, outcome->stride);
  const pipit_frame above = frame_above(d, collider->node);
  const pipit_frame frame = pipit_frame_below(d->space, &above, collider->node, d->problem.dt);
  pipit_collider_place(d->space, id, &frame, false);
}
