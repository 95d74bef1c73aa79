/* touch.c: which colliders touch, and the news of each change.

   Each collider lists the touches that have been reported, so that those between still colliders
   are never looked at again. */
#include "collision/collider.h"

static bool notices(const pipit_collider *a, const pipit_collider *b) {
  return a->traits.mask & b->traits.layers;
}

static bool stops(const pipit_collider *solid, const pipit_collider *body) {
  return body->body && solid->traits.solid && notices(body, solid);
}

static bool is_leant_on(const pipit_space *space, const pipit_collider *solid,
                        const pipit_collider *self) {
  const pipit_collider_id id = (pipit_collider_id)(solid - space->colliders.items);
  const pipit_support *const floor = &self->body->sides[PIPIT_FLOOR];
  return pipit_ids_hold(&self->body->bumped, id) ||
         (!floor->lost && floor->hit.serial == solid->serial);
}

static bool overlap(pipit_space *space, const pipit_collider *a, const pipit_collider *b) {
  return pipit_pieces_meet(space, &a->pieces, PIPIT_NO_VEC, b, -PIPIT_SLOP);
}

static bool jostle(const pipit_collider *rigid, const pipit_collider *other) {
  return rigid->rigid && notices(rigid, other) &&
         (other->rigid ? notices(other, rigid) : other->traits.solid);
}

static bool has_bumped(const pipit_space *space, const pipit_collider *rigid,
                       const pipit_collider *other) {
  return rigid->rigid &&
         pipit_ids_hold(&rigid->body->bumped, (pipit_collider_id)(other - space->colliders.items));
}

static bool grazes(pipit_space *space, const pipit_collider *rigid, const pipit_collider *other) {
  return pipit_pieces_meet(space, &rigid->pieces, PIPIT_NO_VEC, other, PIPIT_GRAZE);
}

/* True if A, which is no terrain, has met B in this tick. */
static bool passed(pipit_space *space, const pipit_collider *a, const pipit_collider *b) {
  const pipit_vec whole = pipit_sub(a->travel, b->travel), start = pipit_times(whole, -1);
  const bool bent = a->body && a->body->bends.count && pipit_is_zero(b->travel);
  if (pipit_is_zero(whole) && !bent) return false;
  if (pipit_pieces_meet(space, &a->pieces, start, b, -PIPIT_SLOP)) return true;

  const pipit_probe probe = {&a->pieces, a->box, .flatness = -2};
  const pipit_collider_id id = (pipit_collider_id)(b - space->colliders.items);
  pipit_hit hit = {0};
  pipit_vec at = start;
  for (uint32_t i = 0, count = bent ? a->body->bends.count : 1; i < count && !hit.collider; i++) {
    const pipit_vec next = i + 1 < count ? pipit_add(start, a->body->bends.items[i]) : PIPIT_NO_VEC;
    pipit_probe_cast_at(space, &probe, at, pipit_sub(next, at), id, &hit);
    at = next;
  }
  return hit.collider != 0;
}

/* If SWEPT, meeting on the way counts too. */
static bool touch(pipit_space *space, const pipit_collider *a, const pipit_collider *b,
                  bool swept) {
  if (has_bumped(space, a, b) || has_bumped(space, b, a)) return true;
  if (!pipit_boxes_meet(a->reach, b->reach)) return false;
  if (jostle(a, b) || jostle(b, a))
    return jostle(a, b) && (!b->rigid || a->serial < b->serial) ? grazes(space, a, b)
                                                                : grazes(space, b, a);
  if (stops(a, b) || stops(b, a))
    return (stops(a, b) && (is_leant_on(space, a, b) ||
                            pipit_pieces_meet(space, &b->pieces, PIPIT_NO_VEC, a, PIPIT_REACH))) ||
           (stops(b, a) && (is_leant_on(space, b, a) ||
                            pipit_pieces_meet(space, &a->pieces, PIPIT_NO_VEC, b, PIPIT_REACH)));
  /* The same one leads, whichever of them asks. */
  const bool b_leads =
      a->terrain || (!b->terrain && (!a->body == !b->body ? b->serial < a->serial : !a->body));
  const pipit_collider *const first = b_leads ? b : a, *const second = b_leads ? a : b;
  return overlap(space, first, second) || (swept && passed(space, first, second));
}

static bool feels(const pipit_space *space, pipit_collider_id subject, pipit_collider_id other) {
  const pipit_collider_ids *const forth = &space->colliders.items[subject].feels;
  const pipit_collider_ids *const back = &space->colliders.items[other].felt_by;
  return forth->count < back->count ? pipit_ids_hold(forth, other) : pipit_ids_hold(back, subject);
}

static void forget(pipit_collider_ids *ids, pipit_collider_id id) {
  uint32_t at = ids->count - 1;
  while (ids->items[at] != id) at--;
  ids->items[at] = ids->items[--ids->count];
}

static void tell(pipit_space *space, pipit_collider_id subject, pipit_collider_id other,
                 bool began) {
  pipit_collider *const a = &space->colliders.items[subject];
  pipit_collider *const b = &space->colliders.items[other];
  if (began) {
    PIPIT_PUSH(a->feels, other);
    PIPIT_PUSH(b->felt_by, subject);
  } else {
    forget(&a->feels, other);
    forget(&b->felt_by, subject);
  }
  const bool younger = a->serial > b->serial;
  const uint64_t first = (younger ? b : a)->serial, second = (younger ? a : b)->serial;
  const uint64_t key = (uint64_t)began << 63 | first << 33 >> 1 | second << 33 >> 32 | younger;
  PIPIT_PUSH(space->news_order, (pipit_ranked){key, space->news.count});
  PIPIT_PUSH(space->news, (pipit_touch){subject, other, began});
}

static void compare(pipit_space *space, pipit_collider_id one, pipit_collider_id another) {
  const pipit_collider *const a = &space->colliders.items[one];
  const pipit_collider *const b = &space->colliders.items[another];
  const bool a_hears = a->traits.listens && notices(a, b);
  const bool b_hears = b->traits.listens && notices(b, a);
  const bool a_felt = feels(space, one, another), b_felt = feels(space, another, one);
  const bool now = (a_hears || b_hears) && touch(space, a, b, !a_felt && !b_felt);
  /* One that is paused learns what has changed when it goes on. */
  if (!a->halted && a_felt != (now && a_hears)) tell(space, one, another, !a_felt);
  if (!b->halted && b_felt != (now && b_hears)) tell(space, another, one, !b_felt);
}

/* Adds those of IDS that the broad phase has not found near SELF. */
static void add_far_ones(pipit_space *space, const pipit_collider *self,
                         const pipit_collider_ids *ids) {
  for (uint32_t i = 0; i < ids->count; i++)
    if (!pipit_boxes_meet(self->reach, space->colliders.items[ids->items[i]].reach))
      PIPIT_PUSH(space->near, (pipit_ranked){.id = ids->items[i]});
}

void pipit_collider_examine(pipit_space *space, pipit_collider_id id) {
  pipit_collider *const self = pipit_collider_get(space, id);
  if (!self) return;
  self->examined = space->tick;
  const bool involved = self->traits.listens || self->feels.count || self->felt_by.count;
  const bool matters = involved || space->listeners;
  if (involved)
    pipit_space_near(space, self->reach, true, &space->near);
  else
    pipit_space_in_earshot(space, matters ? self->reach : PIPIT_NO_BOX, &space->near);
  add_far_ones(space, self, &self->feels);
  add_far_ones(space, self, &self->felt_by);
  for (uint32_t i = 0; i < space->near.count; i++)
    if (space->colliders.items[space->near.items[i].id].examined != space->tick)
      compare(space, id, space->near.items[i].id);
  /* What a rigid body has bounced off may be out of its reach by now. */
  for (uint32_t i = 0; matters && self->rigid && i < self->body->bumped.count; i++)
    if (!pipit_boxes_meet(self->reach, space->colliders.items[self->body->bumped.items[i]].reach))
      compare(space, id, self->body->bumped.items[i]);
}

void pipit_collider_part(pipit_space *space, pipit_collider_id id) {
  const pipit_collider *const self = &space->colliders.items[id];
  while (self->feels.count) tell(space, id, self->feels.items[self->feels.count - 1], false);
  while (self->felt_by.count) tell(space, self->felt_by.items[self->felt_by.count - 1], id, false);
}

const pipit_ranking *pipit_space_touching(pipit_space *space, pipit_collider_id id) {
  const pipit_collider *const self = pipit_collider_get(space, id);
  pipit_ranking *const list = &space->near;
  if (self) pipit_collider_refresh(space, id, false);
  pipit_space_near(space, self ? self->reach : PIPIT_NO_BOX, true, list);
  uint32_t kept = 0;
  for (uint32_t i = 0; self && i < list->count; i++) {
    const pipit_collider *const other = &space->colliders.items[list->items[i].id];
    if (other != self && notices(self, other) && touch(space, self, other, false))
      list->items[kept++] = list->items[i];
  }
  list->count = kept;
  pipit_sort_by_age(space, list);
  return list;
}
