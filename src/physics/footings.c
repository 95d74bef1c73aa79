/* footings.c: carries the impulses of contacts from one tick to the next, which is what lets a
   stack stand.  A spot is known again by where it is on its body, so nothing here names a collider.
 */
#include "physics/member.h"

#define MOST_SHIFT 2.0
#define LEAST_LIKENESS 0.9 /* The cosine of two normals. */

/* Of a pair, the much smaller or else the younger has room to remember it. */
static pipit_collider_id keeper_of(const pipit_dynamics *d, pipit_pair pair) {
  if (!pipit_is_free(d, pair.a)) return pair.b;
  const bool a_is_older =
      pipit_collider_at(d, pair.a)->serial < pipit_collider_at(d, pair.b)->serial;
  const pipit_collider_id older = a_is_older ? pair.a : pair.b;
  const pipit_collider_id younger = a_is_older ? pair.b : pair.a;
  return pipit_member_at(d, younger)->now.size > M_PI_2 * pipit_member_at(d, older)->now.size
             ? older
             : younger;
}

static pipit_footing footing_of(const pipit_dynamics *d, uint32_t index, pipit_collider_id keeper,
                                const pipit_contact_spot *spot) {
  const bool is_b = keeper == d->pairs.items[index].b;
  const pipit_vec normal = pipit_times(d->problem.contacts.items[index].normal, is_b ? 1 : -1);
  const pipit_vec place =
      pipit_sub(is_b ? spot->on_b : spot->on_a, pipit_collider_at(d, keeper)->matrix.origin);
  return (pipit_footing){(float)place.x,
                         (float)place.y,
                         (float)normal.x,
                         (float)normal.y,
                         (float)pipit_bounded(spot->push, 0, PIPIT_MOST_FORCE),
                         (float)pipit_within(spot->rub, PIPIT_MOST_FORCE)};
}

static void recall(pipit_member *keeper, pipit_footing now, pipit_contact_spot *spot) {
  const pipit_motion *const motion = keeper->motion;
  double least = MOST_SHIFT * MOST_SHIFT;
  uint32_t bit = 0;
  for (uint32_t i = 0; i < motion->footing_count && i < PIPIT_MOST_FOOTINGS; i++) {
    const pipit_footing then = motion->footings[i];
    const pipit_vec shift = {then.x - now.x, then.y - now.y};
    const double likeness = then.normal_x * now.normal_x + then.normal_y * now.normal_y;
    if (keeper->now.taken >> i & 1 ||
        !(pipit_dot(shift, shift) < least && likeness > LEAST_LIKENESS))
      continue;
    least = pipit_dot(shift, shift);
    bit = 1U << i;
    spot->push = pipit_bounded(then.push, 0, PIPIT_MOST_FORCE);
    spot->rub = pipit_within(then.rub, PIPIT_MOST_FORCE);
  }
  keeper->now.taken |= bit;
}

void pipit_footings_recall(pipit_dynamics *d) {
  for (uint32_t i = 0; i < d->awake.count; i++)
    pipit_member_at(d, d->awake.items[i])->now.taken = 0;
  for (uint32_t i = 0; i < d->pairs.count; i++) {
    pipit_contact *const contact = &d->problem.contacts.items[i];
    const pipit_collider_id keeper = keeper_of(d, d->pairs.items[i]);
    for (pipit_contact_spot *spot = contact->spots; spot < contact->spots + contact->count; spot++)
      recall(pipit_member_at(d, keeper), footing_of(d, i, keeper, spot), spot);
  }
}

static void note_bump(const pipit_dynamics *d, pipit_collider_id id, pipit_collider_id other) {
  pipit_collider_ids *const bumped = &pipit_collider_at(d, id)->body->bumped;
  if (!pipit_ids_hold(bumped, other)) PIPIT_PUSH(*bumped, other);
}

void pipit_footings_store(pipit_dynamics *d) {
  for (uint32_t i = 0; i < d->awake.count; i++)
    pipit_member_at(d, d->awake.items[i])->motion->footing_count = 0;
  for (uint32_t i = 0; i < d->pairs.count; i++) {
    const pipit_contact *const contact = &d->problem.contacts.items[i];
    const pipit_pair pair = d->pairs.items[i];
    if (!contact->pressed) continue;
    note_bump(d, pair.b, pair.a);
    pipit_body *const body = pipit_collider_at(d, pair.b)->body;
    if (contact->a == PIPIT_STILL && !body->bends.count && !pipit_is_zero(pair.way))
      PIPIT_PUSH(body->bends, pair.way); /* So that it touches the areas on the way there. */
    if (pipit_collider_at(d, pair.a)->rigid) note_bump(d, pair.a, pair.b);
    const pipit_collider_id keeper = keeper_of(d, pair);
    pipit_motion *const motion = pipit_member_at(d, keeper)->motion;
    for (const pipit_contact_spot *spot = contact->spots; spot < contact->spots + contact->count;
         spot++)
      if (spot->push > 0 && motion->footing_count < PIPIT_MOST_FOOTINGS)
        motion->footings[motion->footing_count++] = footing_of(d, i, keeper, spot);
  }
}
