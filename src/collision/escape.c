/* escape.c: gets a body out of the solids that it has been put in, or that have grown into it.

   The shortest way out of one tile may lead into the next, so several ways are tried, and each is
   followed until it is clear of all. */
#include "collision/collider.h"

#define ROUNDS 4

typedef struct {
  pipit_space *space;
  const pipit_probe *probe;
  pipit_vec at;
  pipit_vec way; /* If not zero, the longest move that is allowed; */
  double share;  /* and how much of it is needed. */
  pipit_gap deepest;
} sounding;

static void sound_part(void *context, const pipit_part *part) {
  sounding *const s = context;
  for (uint32_t i = 0; i < s->probe->pieces->count && !part->one_way; i++) {
    const pipit_convex *const piece = &s->probe->pieces->items[i];
    s->space->effort.tests++;
    const pipit_gap gap = pipit_convex_gap(piece, s->at, part->shape);
    if (gap.distance >= -PIPIT_SLOP) continue;
    if (gap.distance < s->deepest.distance) s->deepest = gap;
    pipit_impact back;
    if (!pipit_is_zero(s->way) &&
        pipit_convex_cast(piece, pipit_add(s->at, s->way), pipit_times(s->way, -1), part->shape,
                          PIPIT_SLOP, &back))
      s->share = pipit_most(s->share, 1 - back.fraction);
  }
}

static sounding sound(pipit_space *space, const pipit_probe *probe, pipit_vec at, pipit_vec way) {
  sounding s = {space, probe, at, .way = way};
  const pipit_box area = pipit_box_moved(probe->box, at);
  pipit_space_near(space, area, false, &space->found);
  pipit_sort_by_age(space, &space->found);
  for (uint32_t i = 0; i < space->found.count; i++) {
    const pipit_collider *const other = &space->colliders.items[space->found.items[i].id];
    if (!other->traits.one_way && pipit_probe_notices(space, probe, space->found.items[i].id))
      pipit_collider_visit(other, area, sound_part, &s);
  }
  return s;
}

/* Out of the deepest overlap, and then of the next: this gets out of a corner. */
static pipit_vec way_by_depth(pipit_space *space, const pipit_probe *probe, pipit_vec at) {
  pipit_vec way = PIPIT_NO_VEC;
  for (int round = 0; round < ROUNDS; round++) {
    const pipit_gap gap = sound(space, probe, pipit_add(at, way), PIPIT_NO_VEC).deepest;
    if (gap.distance == 0) break;
    way = pipit_along(way, gap.normal, -gap.distance);
  }
  return way;
}

bool pipit_probe_escape(pipit_space *space, const pipit_probe *probe, pipit_vec at,
                        pipit_vec *out) {
  *out = PIPIT_NO_VEC;
  if (sound(space, probe, at, PIPIT_NO_VEC).deepest.distance == 0) return true;

  const pipit_vec size = pipit_sub(probe->box.high, probe->box.low);
  double shortest = pipit_most(size.x, size.y) + PIPIT_REACH;
  pipit_vec heading = pipit_times(probe->up, shortest + PIPIT_REACH);
  for (int turn = 0; turn <= 4; turn++, heading = pipit_turned(heading)) {
    const pipit_vec way = turn == 4 ? way_by_depth(space, probe, at)
                                    : pipit_times(heading, sound(space, probe, at, heading).share);
    pipit_hit hit;
    if (pipit_length(way) < shortest - 1e-9 &&
        sound(space, probe, pipit_add(at, way), PIPIT_NO_VEC).deepest.distance == 0 &&
        !pipit_probe_cast(space, probe, at, way, &hit)) {
      shortest = pipit_length(way);
      *out = way;
    }
  }
  return !pipit_is_zero(*out);
}
