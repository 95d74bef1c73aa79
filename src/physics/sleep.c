/* sleep.c: bodies that have come to rest are left out, until something about them changes.

   What has changed is found by comparing hashes, and not from events.  So the game need not say
   what it has set, and a space that is built anew wakes nothing. */
#include "physics/member.h"

/* A body is calm while no point of it is faster, or has gone farther, than these. */
#define CALM_SPEED 3.0
#define CALM_DISTANCE 0.25
#define CALM_TICKS 30

static uint64_t seal_of(const pipit_dynamics *d, pipit_collider_id id) {
  const pipit_member *const member = pipit_member_at(d, id);
  const pipit_collider *const collider = pipit_collider_at(d, id);
  const pipit_fields *const fields = pipit_world_fields(d->space->world, collider->node);
  const pipit_motion *const motion = member->motion;
  const double numbers[] = {fields->velocity_x + 0.0, fields->velocity_y + 0.0, motion->spin + 0.0,
                            d->gravity->x, d->gravity->y};
  const uint64_t hash = PIPIT_MIX(PIPIT_MIX(member->now.ties, numbers), collider->matrix);
  return PIPIT_MIX(PIPIT_MIX(PIPIT_MIX(hash, member->matter), motion->push), motion->blow) | 1;
}

typedef struct {
  uint64_t owner, sum;
} survey;

static void survey_part(void *context, const pipit_part *part) {
  survey *const s = context;
  const size_t count = part->shape->count * sizeof(pipit_corner) / sizeof(double);
  s->sum += pipit_mix(PIPIT_MIX(s->owner + part->one_way, part->shape->radius),
                      part->shape->corners, count);
}

/* Zero if a solid is moving there. */
static uint64_t surroundings_of(pipit_dynamics *d, pipit_collider_id id) {
  const pipit_box area = pipit_box_grown(pipit_collider_at(d, id)->box, PIPIT_GRAZE);
  survey s = {0};
  pipit_space_near(d->space, area, true, &d->near);
  for (uint32_t i = 0; i < d->near.count; i++) {
    const pipit_collider_id other = d->near.items[i].id;
    const pipit_collider *const it = pipit_collider_at(d, other);
    if ((other != id && !pipit_rigid_meets(d, id, other)) || !pipit_boxes_meet(area, it->reach))
      continue;
    if (!it->rigid && pipit_collider_moves(it)) return 0;
    s.owner = PIPIT_MIX(it->traits.one_way, *pipit_matter_of(d, other));
    pipit_collider_visit(it, area, survey_part, &s);
  }
  return s.sum | 1;
}

bool pipit_sleeps_on(pipit_dynamics *d, pipit_collider_id id) {
  pipit_motion *const motion = pipit_member_at(d, id)->motion;
  if (!motion->seal) return false;
  if (motion->seal == seal_of(d, id) &&
      (!pipit_collider_at(d, id)->body->stirred || motion->surroundings == surroundings_of(d, id)))
    return true;
  motion->calm = 0;
  return false;
}

static bool count_calm(const pipit_dynamics *d, pipit_collider_id id) {
  const pipit_member *const member = pipit_member_at(d, id);
  const pipit_collider *const collider = pipit_collider_at(d, id);
  const pipit_outcome *const outcome = &d->outcomes.items[member->now.mover];
  const double size = pipit_most(member->now.size, 1);
  const double angle = pipit_world_look(d->space->world, collider->node)->rotation;
  pipit_motion *const motion = member->motion;
  if (pipit_length(outcome->velocity) + fabs(outcome->spin) * size < CALM_SPEED &&
      pipit_length(pipit_sub(collider->matrix.origin, motion->berth)) +
              fabs(angle - motion->berth_angle) * size <
          CALM_DISTANCE) {
    if (motion->calm < CALM_TICKS) motion->calm++;
  } else {
    motion->berth = collider->matrix.origin;
    motion->berth_angle = angle;
    motion->calm = 0;
  }
  return motion->calm >= CALM_TICKS;
}

static pipit_collider_id island_of(const pipit_dynamics *d, pipit_collider_id id) {
  pipit_collider_id top = id;
  while (pipit_member_at(d, top)->now.island) top = pipit_member_at(d, top)->now.island;
  while (id != top) {
    const pipit_collider_id next = pipit_member_at(d, id)->now.island;
    pipit_member_at(d, id)->now.island = top;
    id = next;
  }
  return top;
}

static void join(const pipit_dynamics *d, pipit_collider_id a, pipit_collider_id b) {
  if (pipit_is_free(d, a) && pipit_is_free(d, b) && island_of(d, a) != island_of(d, b))
    pipit_member_at(d, island_of(d, a))->now.island = island_of(d, b);
}

static void put_to_sleep(pipit_dynamics *d, pipit_collider_id id) {
  pipit_motion *const motion = pipit_member_at(d, id)->motion;
  pipit_fields *const fields = pipit_world_fields(d->space->world, pipit_collider_at(d, id)->node);
  motion->surroundings = surroundings_of(d, id);
  if (!motion->surroundings) return;
  fields->velocity_x = fields->velocity_y = motion->spin = motion->impact = 0;
  motion->seal = seal_of(d, id);
}

void pipit_lull(pipit_dynamics *d) {
  for (uint32_t i = 0; i < d->pairs.count; i++) join(d, d->pairs.items[i].a, d->pairs.items[i].b);
  for (uint32_t i = 0; i < d->linked.count; i++)
    join(d, d->ties.items[d->linked.items[i]].ends[0], d->ties.items[d->linked.items[i]].ends[1]);
  for (uint32_t i = 0; i < d->awake.count; i++)
    pipit_member_at(d, island_of(d, d->awake.items[i]))->now.restless |=
        !count_calm(d, d->awake.items[i]);
  for (uint32_t i = 0; i < d->awake.count; i++)
    if (!pipit_member_at(d, island_of(d, d->awake.items[i]))->now.restless)
      put_to_sleep(d, d->awake.items[i]);
}
