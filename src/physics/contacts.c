/* contacts.c: what each body that is awake may meet in this tick. */
#include "physics/member.h"

/* What is slow has a contact with all that is this near, in case it is pushed that way.  What is
   fast has one only with what is in its way, or it would be turned by a corner that it misses. */
#define MARGIN 2.0
#define FAST (MARGIN - PIPIT_GRAZE) /* In a tick. */
#define MOST_OBSTACLES 4096

const pipit_matter *pipit_matter_of(const pipit_dynamics *d, pipit_collider_id id) {
  static const pipit_matter plain = {.friction = 0.6};
  return pipit_collider_at(d, id)->physical && !pipit_member_at(d, id)->grip
             ? &pipit_member_at(d, id)->matter
             : &plain;
}

bool pipit_rigid_meets(const pipit_dynamics *d, pipit_collider_id id, pipit_collider_id other) {
  const pipit_collider *const self = pipit_collider_at(d, id);
  const pipit_collider *const it = pipit_collider_at(d, other);
  if (it->rigid)
    return other != id && self->traits.mask & it->traits.layers &&
           it->traits.mask & self->traits.layers;
  const pipit_probe probe = {.filter = {.mask = self->traits.mask}, .body = self->node};
  return pipit_probe_notices(d->space, &probe, other);
}

double pipit_collider_turn(const pipit_collider *collider) {
  const pipit_vec was = collider->settled_across, is = collider->matrix.across;
  if (collider->jumped || pipit_same(was, is) || !pipit_in_range(was)) return 0;
  return pipit_is_zero(was) ? 0 : atan2(pipit_cross(was, is), pipit_dot(was, is));
}

typedef struct {
  pipit_dynamics *d;
  pipit_owner owner;
  bool one_way;
  pipit_matrix back; /* From where it ends the tick to where it began. */
} gathering;

static void gather_part(void *context, const pipit_part *part) {
  const gathering *const g = context;
  if (g->d->obstacles.count == MOST_OBSTACLES) return;
  PIPIT_RESERVE(g->d->obstacles, g->d->obstacles.count + 1);
  pipit_obstacle *const obstacle = &g->d->obstacles.items[g->d->obstacles.count++];
  pipit_convex_place(part->shape, &g->back, &obstacle->shape);
  obstacle->one_way = g->one_way || part->one_way;
  PIPIT_PUSH(g->d->owners, g->owner);
}

/* Adds the parts of a collider that nothing can push, which may come into AREA. */
static void gather_fixed(pipit_dynamics *d, pipit_collider_id id, pipit_box area) {
  const pipit_collider *const other = pipit_collider_at(d, id);
  const double dt = d->problem.dt, turn = other->rigid ? 0 : pipit_collider_turn(other);
  const pipit_vec travel = other->rigid ? PIPIT_NO_VEC : other->travel;
  gathering g = {d, {id, PIPIT_STILL}, other->traits.one_way, PIPIT_UNIT_MATRIX};
  if (turn != 0 || !pipit_is_zero(travel)) {
    const pipit_vec end = other->matrix.origin, start = pipit_sub(end, travel);
    const pipit_vec across = {cos(turn), -sin(turn)};
    g.back =
        (pipit_matrix){across, pipit_turned(across), pipit_sub(start, pipit_rotated(end, -turn))};
    g.owner.mover = d->problem.movers.count;
    PIPIT_PUSH(d->problem.movers, (pipit_mover){.origin = start,
                                                .velocity = pipit_shortened(
                                                    pipit_times(travel, 1 / dt), PIPIT_MOST_SPEED),
                                                .spin = turn / dt});
    const double arm =
        pipit_length(pipit_sub(area.low, start)) + pipit_length(pipit_sub(area.high, area.low));
    area = pipit_box_grown(pipit_box_swept(area, travel), fabs(turn) * arm);
  }
  pipit_collider_visit(other, area, gather_part, &g);
}

/* How the body ID is to move against an obstacle. */
typedef struct {
  pipit_vec ways[2 * PIPIT_MOST_PASSES];
  uint32_t count;
  double sweep;
} closing;

static closing closing_on(const pipit_dynamics *d, pipit_collider_id id, pipit_owner owner) {
  const pipit_role *const own = &pipit_member_at(d, id)->now;
  const double dt = d->problem.dt;
  closing c = {.sweep = own->sweep};
  pipit_vec way;
  if (pipit_is_free(d, owner.id)) {
    const pipit_role *const theirs = &pipit_member_at(d, owner.id)->now;
    way = theirs->guesses[0];
    c.sweep += theirs->sweep;
    for (uint32_t i = 1; i < theirs->guess_count; i++)
      c.ways[c.count++] = pipit_sub(own->guesses[own->guess_count - 1], theirs->guesses[i]);
  } else {
    const pipit_mover *const mover = &d->problem.movers.items[owner.mover];
    const pipit_vec arm = pipit_sub(pipit_collider_at(d, id)->matrix.origin, mover->origin);
    way = pipit_times(pipit_along(mover->velocity, pipit_turned(arm), mover->spin), dt);
    c.sweep += fabs(mover->spin) * dt * own->size;
  }
  for (uint32_t i = 0; i < own->guess_count; i++)
    c.ways[c.count++] = pipit_sub(own->guesses[i], way);
  return c;
}

/* Says whether PIECE may meet OTHER, and stores how far it goes first. */
static bool may_meet(const pipit_convex *piece, const pipit_convex *other, const closing *c,
                     pipit_vec *at) {
  double longest = 0;
  for (uint32_t i = 0; i < c->count; i++) longest = pipit_most(longest, pipit_length(c->ways[i]));
  const double margin = c->sweep + (longest > FAST ? PIPIT_GRAZE : MARGIN);
  if (!pipit_boxes_meet(pipit_box_grown(piece->box, margin + longest), other->box)) return false;
  *at = PIPIT_NO_VEC;
  if (pipit_convex_gap(piece, PIPIT_NO_VEC, other).distance < margin) return true;
  for (uint32_t i = 0; i < c->count && longest > FAST; i++) {
    const double length = pipit_length(c->ways[i]);
    const pipit_vec way = pipit_times(pipit_unit(c->ways[i]), length + margin);
    pipit_impact impact;
    if (length > 0 && pipit_convex_cast(piece, PIPIT_NO_VEC, way, other, PIPIT_SLOP, &impact)) {
      *at = pipit_times(way, impact.fraction);
      return true;
    }
  }
  return false;
}

static void add_contact(pipit_dynamics *d, pipit_collider_id id, pipit_owner owner, pipit_vec way,
                        pipit_contact *contact) {
  const pipit_matter *const a = pipit_matter_of(d, owner.id), *const b = pipit_matter_of(d, id);
  contact->a = pipit_is_free(d, owner.id) ? pipit_rigid_wake(d, owner.id) : owner.mover;
  contact->b = pipit_member_at(d, id)->now.mover;
  contact->friction = sqrt(a->friction * b->friction);
  contact->bounciness = pipit_most(a->bounciness, b->bounciness);
  contact->surface_speed = a->surface_speed + b->surface_speed;
  PIPIT_PUSH(d->problem.contacts, *contact);
  PIPIT_PUSH(d->pairs, (pipit_pair){owner.id, id, way});
}

/* Adds the contacts with the obstacles that have been gathered, and forgets those. */
static void meet_obstacles(pipit_dynamics *d, pipit_collider_id id) {
  const pipit_pieces *const pieces = &pipit_collider_at(d, id)->pieces;
  const pipit_surface surface = {d->obstacles.items, d->obstacles.count};
  for (uint32_t i = 0; i < surface.count; i++) {
    const closing c = closing_on(d, id, d->owners.items[i]);
    for (uint32_t j = 0; j < pieces->count; j++) {
      pipit_vec at;
      if (!may_meet(&pieces->items[j], &surface.items[i].shape, &c, &at)) continue;
      pipit_contact contact = {0};
      d->space->effort.tests++;
      if (pipit_manifold_find(&pieces->items[j], at, &surface.items[i], surface, &contact))
        add_contact(d, id, d->owners.items[i], at, &contact);
    }
  }
  d->obstacles.count = d->owners.count = 0;
}

/* Of two bodies that may meet, the faster reaches the other.  If both do, the first asks. */
static bool asks(const pipit_dynamics *d, pipit_collider_id id, pipit_collider_id other) {
  const pipit_role *const own = &pipit_member_at(d, id)->now;
  const pipit_role *const theirs = &pipit_member_at(d, other)->now;
  return pipit_boxes_meet(own->reach, pipit_collider_at(d, other)->box) &&
         !(theirs->pass == own->pass &&
           pipit_boxes_meet(theirs->reach, pipit_collider_at(d, id)->box)) &&
         !pipit_ties_exempt(d, id, other);
}

void pipit_contacts_find(pipit_dynamics *d, pipit_collider_id id, uint32_t pass) {
  pipit_role *const role = &pipit_member_at(d, id)->now;
  const pipit_box box = pipit_box_grown(pipit_collider_at(d, id)->box, MARGIN + role->sweep);
  pipit_box path = role->reach = box;
  role->pass = pass;
  if (pipit_box_is_empty(box)) return;
  for (uint32_t i = 0; i < role->guess_count; i++) {
    path = pipit_box_join(path, pipit_box_swept(box, role->guesses[i]));
    role->reach =
        pipit_box_join(role->reach, pipit_box_grown(box, 2 * pipit_length(role->guesses[i])));
  }
  pipit_space_near(d->space, role->reach, true, &d->near);
  pipit_sort_by_age(d->space, &d->near);

  for (uint32_t i = 0; i < d->near.count; i++) {
    const pipit_collider_id other = d->near.items[i].id;
    if (!pipit_is_free(d, other) && pipit_rigid_meets(d, id, other) &&
        pipit_boxes_meet(path, pipit_collider_at(d, other)->reach) &&
        !pipit_ties_exempt(d, id, other))
      gather_fixed(d, other, path);
  }
  meet_obstacles(d, id);

  for (uint32_t i = 0; i < d->near.count; i++) {
    const pipit_collider_id other = d->near.items[i].id;
    if (!pipit_is_free(d, other) || !pipit_rigid_meets(d, id, other) || !asks(d, id, other))
      continue;
    pipit_collider_visit(pipit_collider_at(d, other), role->reach, gather_part,
                         &(gathering){d, {.id = other}, false, PIPIT_UNIT_MATRIX});
    meet_obstacles(d, id);
  }
}
