/* joints.c: from the nodes of joints to links, and back. */
#include "physics/member.h"

#define MOST_ANGLE 1e12
#define LEAST_RAIL 0.01

/* How far NODE is turned in the world, whole turns and all. */
static double angle_of(const pipit_world *world, pipit_node node) {
  double angle = 0;
  for (const pipit_fields *fields = NULL; (fields = pipit_world_fields(world, node));
       node = fields->flags & PIPIT_NODE_PINNED ? 0 : pipit_world_parent(world, node)) {
    const pipit_look *const look = pipit_world_look(world, node);
    angle = look->rotation + (look->scale_x * look->scale_y < 0 ? -angle : angle);
  }
  return pipit_within(angle, MOST_ANGLE);
}

static pipit_collider_id body_above(const pipit_dynamics *d, pipit_node node) {
  while ((node = pipit_world_parent(d->space->world, node)))
    if (pipit_collider_at(d, pipit_collider_of(d->space, node))->rigid)
      return pipit_collider_of(d->space, node);
  return 0;
}

static void list_addresses(pipit_dynamics *d) {
  for (uint32_t i = 0; i < d->roll.count; i++) {
    const pipit_collider_id id = d->roll.items[i].id;
    if (pipit_collider_at(d, id)->rigid)
      PIPIT_PUSH(d->addresses, (pipit_ranked){(uintptr_t)pipit_member_at(d, id)->motion, id});
  }
  pipit_sort(&d->addresses, &d->space->scratch);
}

static pipit_collider_id body_with(pipit_dynamics *d, const pipit_motion *motion) {
  if (!d->addresses.count) list_addresses(d);
  for (uint32_t low = 0, high = d->addresses.count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (d->addresses.items[middle].key == (uintptr_t)motion) return d->addresses.items[middle].id;
    if (d->addresses.items[middle].key < (uintptr_t)motion)
      low = middle + 1;
    else
      high = middle;
  }
  return 0;
}

static bool is_placed(const pipit_dynamics *d, pipit_collider_id id) {
  const pipit_collider *const collider = pipit_collider_at(d, id);
  return id && pipit_world_fields(d->space->world, collider->node) &&
         pipit_matrix_is_sound(&collider->matrix);
}

static pipit_vec into(const pipit_collider *collider, pipit_vec point) {
  const pipit_matrix inverse = pipit_matrix_invert(&collider->matrix);
  return pipit_matrix_turn(&inverse, pipit_sub(point, collider->matrix.origin));
}

static pipit_joint_kind kind_of(const pipit_joint *joint) {
  return (pipit_joint_kind)pipit_bounded(joint->kind, 0, PIPIT_JOINT_KINDS - 1);
}

/* Where the ends of a tie are, and which way they face. */
typedef struct {
  pipit_vec a, b;
  double heading, angle; /* Of the first; and of the second against it. */
} span;

static span span_of(const pipit_dynamics *d, const pipit_tie *tie) {
  const pipit_member *const member = pipit_member_at(d, tie->joint);
  const pipit_collider *const own = pipit_collider_at(d, tie->joint);
  const pipit_collider *const body = pipit_collider_at(d, tie->ends[1]);
  const pipit_grip *const grip = member->grip;
  const pipit_vec given = member->joint.anchor;
  const pipit_vec anchor = pipit_shortened(isnan(given.x) ? grip->anchor : given, PIPIT_FARTHEST);
  span s = {.heading = pipit_within(grip->heading, MOST_ANGLE)};
  if (tie->alone) {
    s.a = anchor;
    s.b = own->matrix.origin;
  } else {
    s.a = tie->ends[0] ? own->matrix.origin : pipit_shortened(grip->place, 2 * PIPIT_FARTHEST);
    s.b = pipit_matrix_apply(&body->matrix, anchor);
    if (tie->ends[0]) s.heading = angle_of(d->space->world, own->node);
  }
  s.angle = angle_of(d->space->world, body->node) - s.heading;
  return s;
}

static void note_place(const pipit_dynamics *d, pipit_collider_id id) {
  pipit_grip *const grip = pipit_member_at(d, id)->grip;
  grip->place = pipit_collider_at(d, id)->matrix.origin;
  grip->heading = angle_of(d->space->world, pipit_collider_at(d, id)->node);
}

/* Takes how things stand for how they are to stay. */
static void bind(const pipit_dynamics *d, const pipit_tie *tie) {
  const pipit_member *const member = pipit_member_at(d, tie->joint);
  const pipit_joint_kind kind = kind_of(&member->joint);
  pipit_grip *const grip = member->grip;
  *grip = (pipit_grip){.bound = 1};
  note_place(d, tie->joint);
  if (tie->alone)
    grip->anchor = grip->place;
  else if (kind == PIPIT_HINGE || kind == PIPIT_WELD)
    grip->anchor = into(pipit_collider_at(d, tie->ends[1]), grip->place);
  const span s = span_of(d, tie);
  grip->length = pipit_length(pipit_sub(s.b, s.a));
  grip->angle = s.angle;
}

/* Changes with the joint's settings, and when it is moved, other than by the body that bears it. */
static uint64_t hash_of(const pipit_dynamics *d, const pipit_tie *tie) {
  const pipit_member *const member = pipit_member_at(d, tie->joint);
  const pipit_collider *const own = pipit_collider_at(d, tie->joint);
  const pipit_collider_id bearer = tie->ends[tie->alone];
  const uint64_t hash = PIPIT_MIX(PIPIT_MIX(0, member->joint), member->grip->anchor);
  if (!bearer) return PIPIT_MIX(hash, own->matrix);
  const pipit_vec place = into(pipit_collider_at(d, bearer), own->matrix.origin);
  const double rounded[] = {round(place.x * 100 + 0.1) + 0.0, round(place.y * 100 + 0.1) + 0.0};
  return PIPIT_MIX(hash, rounded);
}

static bool tie_up(pipit_dynamics *d, pipit_collider_id id) {
  const pipit_member *const member = pipit_member_at(d, id);
  if (member->grip->broken != 0 || !is_placed(d, id)) return false;
  const pipit_collider_id above = body_above(d, pipit_collider_at(d, id)->node);
  pipit_tie tie = {id, {above, member->to ? body_with(d, member->to) : 0}, .alone = !member->to};
  if (tie.alone) tie = (pipit_tie){id, {0, above}, .alone = true};
  if (tie.ends[0] == tie.ends[1] || !is_placed(d, tie.ends[1]) || (above && !is_placed(d, above)))
    return false;

  if (member->grip->bound == 0) bind(d, &tie);
  if (!above && pipit_collider_at(d, id)->jumped) note_place(d, id);
  for (int end = 0; end < 2; end++) {
    if (!tie.ends[end]) continue;
    pipit_role *const role = &pipit_member_at(d, tie.ends[end])->now;
    tie.earlier[end] = role->last_tie;
    role->last_tie = d->ties.count + 1;
    role->ties += hash_of(d, &tie);
  }
  PIPIT_PUSH(d->ties, tie);
  return true;
}

void pipit_ties_find(pipit_dynamics *d) {
  d->ties.count = d->addresses.count = 0;
  for (uint32_t i = 0; i < d->roll.count; i++) {
    pipit_grip *const grip = pipit_member_at(d, d->roll.items[i].id)->grip;
    if (grip && !tie_up(d, d->roll.items[i].id) && grip->broken == 0) *grip = (pipit_grip){0};
  }
}

/* Returns the tie of ID that is at *CURSOR, stores its other end, and moves on; or returns null. */
static const pipit_tie *next_tie(const pipit_dynamics *d, pipit_collider_id id, uint32_t *cursor,
                                 pipit_collider_id *other) {
  if (!*cursor) return NULL;
  const pipit_tie *const tie = &d->ties.items[*cursor - 1];
  const int end = tie->ends[1] == id;
  *cursor = tie->earlier[end];
  *other = tie->ends[!end];
  return tie;
}

void pipit_ties_wake(pipit_dynamics *d, pipit_collider_id id) {
  pipit_collider_id other = 0;
  for (uint32_t cursor = pipit_member_at(d, id)->now.last_tie; next_tie(d, id, &cursor, &other);)
    if (pipit_is_free(d, other)) pipit_rigid_wake(d, other);
}

bool pipit_ties_exempt(const pipit_dynamics *d, pipit_collider_id id, pipit_collider_id other) {
  uint32_t cursor = pipit_member_at(d, id)->now.last_tie;
  pipit_collider_id end = 0;
  for (const pipit_tie *tie = NULL; (tie = next_tie(d, id, &cursor, &end));)
    if (end == other && pipit_member_at(d, tie->joint)->joint.collides == 0) return true;
  return false;
}

/* The mover of a joint that no body bears, which goes from where it was to where it is. */
static uint32_t add_place(pipit_dynamics *d, const pipit_tie *tie, const span *s) {
  const pipit_collider *const own = pipit_collider_at(d, tie->joint);
  const double rate = tie->alone ? 0 : 1 / d->problem.dt;
  const pipit_vec velocity = pipit_times(pipit_sub(own->matrix.origin, s->a), rate);
  PIPIT_PUSH(d->problem.movers,
             (pipit_mover){.origin = s->a,
                           .velocity = pipit_shortened(velocity, PIPIT_MOST_SPEED),
                           .spin = (angle_of(d->space->world, own->node) - s->heading) * rate});
  return d->problem.movers.count - 1;
}

static uint32_t mover_for(pipit_dynamics *d, pipit_collider_id id, pipit_vec anchor) {
  if (pipit_is_free(d, id)) return pipit_member_at(d, id)->now.mover;
  PIPIT_PUSH(d->problem.movers, (pipit_mover){.origin = anchor});
  return d->problem.movers.count - 1;
}

static double limit_of(double angle, double turned, double none) {
  return isfinite(angle) ? pipit_within(angle - turned, MOST_ANGLE) : none;
}

static void add_link(pipit_dynamics *d, const pipit_tie *tie) {
  const pipit_joint *const joint = &pipit_member_at(d, tie->joint)->joint;
  const pipit_grip *const grip = pipit_member_at(d, tie->joint)->grip;
  const span s = span_of(d, tie);
  const pipit_vec rail = pipit_shortened(joint->end, PIPIT_MOST_EXTENT);
  const double turned = s.angle - pipit_within(grip->angle, 2 * MOST_ANGLE);
  const double least = limit_of(joint->least_angle, turned, -INFINITY);
  pipit_link link = {.kind = kind_of(joint),
                     .on_a = s.a,
                     .on_b = s.b,
                     .end = pipit_add(s.a, pipit_rotated(rail, s.heading)),
                     .length =
                         pipit_bounded(isnan(joint->length) ? grip->length : joint->length, 0, 1e9),
                     .stiffness = pipit_bounded(joint->stiffness, 0, PIPIT_MOST_FORCE),
                     .damping = pipit_bounded(joint->damping, 0, PIPIT_MOST_FORCE),
                     .least_turn = least,
                     .most_turn = pipit_most(limit_of(joint->most_angle, turned, INFINITY), least),
                     .motor_speed = pipit_within(joint->motor_speed, PIPIT_MOST_SPIN),
                     .motor_torque = pipit_bounded(joint->motor_torque, 0, PIPIT_MOST_FORCE),
                     .strain = {pipit_shortened(grip->strain.linear, PIPIT_MOST_FORCE),
                                pipit_within(grip->strain.angular, PIPIT_MOST_FORCE),
                                pipit_within(grip->strain.motor, PIPIT_MOST_FORCE)}};
  if (link.kind == PIPIT_RAIL && pipit_length(rail) < LEAST_RAIL) link.kind = PIPIT_HINGE;
  link.a = tie->ends[0] ? mover_for(d, tie->ends[0], s.a) : add_place(d, tie, &s);
  link.b = mover_for(d, tie->ends[1], s.b);
  PIPIT_PUSH(d->problem.links, link);
}

static bool is_awake(const pipit_dynamics *d, pipit_collider_id id) {
  return id && pipit_member_at(d, id)->now.mover;
}

void pipit_links_add(pipit_dynamics *d) {
  for (uint32_t i = 0; i < d->ties.count; i++)
    if (is_awake(d, d->ties.items[i].ends[0]) || is_awake(d, d->ties.items[i].ends[1])) {
      add_link(d, &d->ties.items[i]);
      PIPIT_PUSH(d->linked, i);
    }
}

void pipit_links_store(pipit_dynamics *d) {
  for (uint32_t i = 0; i < d->linked.count; i++) {
    const pipit_tie *const tie = &d->ties.items[d->linked.items[i]];
    const pipit_member *const member = pipit_member_at(d, tie->joint);
    const pipit_link *const link = &d->problem.links.items[i];
    member->grip->strain = link->strain;
    member->grip->force = link->force;
    member->grip->broken = link->force > member->joint.strength;
    if (!tie->alone) note_place(d, tie->joint);
  }
}
