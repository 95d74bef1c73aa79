/* search.c: finds the colliders that are near a place, in it, or in the way. */
#include "collision/collider.h"

/* A long cast goes through a terrain in stretches, so as to look only at the tiles along it. */
#define STRETCH 64
#define MOST_STRETCHES 4096

static void look_in(pipit_space *space, pipit_box area, size_t grid_count, pipit_ranking *list) {
  pipit_grid *const grids[] = {&space->solids, &space->hearing, &space->deaf};
  list->count = 0;
  if (pipit_box_is_empty(area)) return;
  const pipit_bounds bounds = pipit_box_bounds(area);
  for (size_t i = 0; i < grid_count; i++) pipit_grid_query(grids[i], bounds, list);
  space->effort.candidates += list->count;
}

void pipit_space_near(pipit_space *space, pipit_box area, bool all, pipit_ranking *list) {
  look_in(space, area, all ? 3 : 1, list);
}

void pipit_space_in_earshot(pipit_space *space, pipit_box area, pipit_ranking *list) {
  look_in(space, area, 2, list);
}

void pipit_sort_by_age(pipit_space *space, pipit_ranking *list) {
  for (uint32_t i = 0; i < list->count; i++)
    list->items[i].key = space->colliders.items[list->items[i].id].serial;
  pipit_sort(list, &space->scratch);
}

void pipit_collider_visit(const pipit_collider *collider, pipit_box area, pipit_part_visitor *visit,
                          void *context) {
  if (!pipit_boxes_meet(collider->box, area)) return;
  if (collider->terrain)
    pipit_terrain_visit(collider->terrain, &collider->matrix, area, visit, context);
  for (uint32_t i = 0; i < collider->pieces.count; i++)
    if (pipit_boxes_meet(collider->pieces.items[i].box, area))
      visit(context, &(pipit_part){.shape = &collider->pieces.items[i]});
}

static bool is_below(const pipit_world *world, pipit_node node, pipit_node top) {
  while (node && node != top) node = pipit_world_parent(world, node);
  return node == top;
}

bool pipit_probe_notices(const pipit_space *space, const pipit_probe *probe, pipit_collider_id id) {
  const pipit_collider *const other = &space->colliders.items[id];
  if (id == probe->filter.except || id == probe->spared ||
      !(probe->filter.mask & other->traits.layers))
    return false;
  if (!probe->body) return probe->filter.areas || other->traits.solid || other->body;
  return other->traits.solid && !(other->borne && is_below(space->world, other->node, probe->body));
}

typedef struct {
  pipit_space *space;
  const pipit_probe *probe;
  pipit_vec at, motion;
  pipit_collider_id id;
  pipit_hit *best;
} casting;

/* A one-way part stops only what comes down on its top; a circle that rises past its corner may
   well meet it from above. */
static bool lands(const pipit_probe *probe, pipit_vec motion, const pipit_impact *impact) {
  return pipit_dot(impact->normal, probe->up) >= probe->flatness &&
         (impact->clearance > 0 || pipit_dot(motion, probe->up) < 0);
}

static bool is_earlier(const pipit_impact *impact, uint32_t serial, const casting *c) {
  const pipit_hit *const best = c->best;
  return !best->collider || pipit_impact_precedes(impact, &best->impact, c->motion) ||
         (serial < best->serial && !pipit_impact_precedes(&best->impact, impact, c->motion));
}

static bool is_within(const casting *c, const pipit_convex *shape) {
  for (uint32_t i = 0; i < c->probe->pieces->count; i++)
    if (pipit_convex_gap(&c->probe->pieces->items[i], c->at, shape).distance < -PIPIT_SLOP)
      return true;
  return false;
}

static void cast_at_part(void *context, const pipit_part *part) {
  const casting *const c = context;
  const pipit_collider *const other = &c->space->colliders.items[c->id];
  const bool one_way = other->traits.solid && (part->one_way || other->traits.one_way);
  if (one_way && is_within(c, part->shape)) return; /* Its head must not catch either. */
  for (uint32_t i = 0; i < c->probe->pieces->count; i++) {
    const pipit_convex *const piece = &c->probe->pieces->items[i];
    pipit_impact impact;
    c->space->effort.tests++;
    if (!pipit_convex_cast(piece, c->at, c->motion, part->shape, PIPIT_SLOP, &impact) ||
        (one_way && !lands(c->probe, c->motion, &impact)) ||
        (impact.inside && !(c->probe->cornered && pipit_dot(c->motion, impact.normal) < -1e-9)) ||
        !is_earlier(&impact, other->serial, c))
      continue;
    const pipit_vec there = pipit_along(c->at, c->motion, impact.fraction);
    *c->best =
        (pipit_hit){c->id,      other->serial,
                    impact,     pipit_convex_meeting(piece, there, part->shape, impact.normal),
                    part->cell, one_way};
  }
}

/* Narrows SPAN, two fractions of MOTION, to where that is between LOW and HIGH. */
static void narrow(pipit_vec *span, double motion, double low, double high) {
  if (motion == 0) return;
  span->x = pipit_most(span->x, pipit_least(low / motion, high / motion));
  span->y = pipit_least(span->y, pipit_most(low / motion, high / motion));
}

void pipit_probe_cast_at(pipit_space *space, const pipit_probe *probe, pipit_vec at,
                         pipit_vec motion, pipit_collider_id id, pipit_hit *best) {
  const pipit_collider *const other = &space->colliders.items[id];
  const pipit_box box = pipit_box_grown(pipit_box_moved(probe->box, at), PIPIT_SLOP);
  const pipit_box reached = {pipit_sub(other->box.low, box.high),
                             pipit_sub(other->box.high, box.low)};
  pipit_vec span = {0, 1};
  narrow(&span, motion.x, reached.low.x, reached.high.x);
  narrow(&span, motion.y, reached.low.y, reached.high.y);
  if (!(span.x <= span.y)) return;

  const double length = other->terrain ? pipit_length(motion) * (span.y - span.x) : 0;
  const uint32_t count = 1 + (uint32_t)pipit_least(length / STRETCH, MOST_STRETCHES);
  const double share = (span.y - span.x) / count;
  for (uint32_t i = 0; i < count; i++) {
    const double from = span.x + i * share;
    if (best->collider && best->impact.rank < from) return;
    pipit_collider_visit(other,
                         pipit_box_swept(pipit_box_moved(box, pipit_times(motion, from)),
                                         pipit_times(motion, share)),
                         cast_at_part, &(casting){space, probe, at, motion, id, best});
  }
}

bool pipit_probe_cast(pipit_space *space, const pipit_probe *probe, pipit_vec at, pipit_vec motion,
                      pipit_hit *out) {
  *out = (pipit_hit){.impact.fraction = 1};
  if (pipit_is_zero(motion)) return false;
  pipit_space_near(space, pipit_box_swept(pipit_box_moved(probe->box, at), motion), !probe->body,
                   &space->found);
  for (uint32_t i = 0; i < space->found.count; i++)
    if (pipit_probe_notices(space, probe, space->found.items[i].id))
      pipit_probe_cast_at(space, probe, at, motion, space->found.items[i].id, out);
  return out->collider != 0;
}

bool pipit_space_cast(pipit_space *space, const pipit_pieces *pieces, pipit_vec motion,
                      pipit_filter filter, pipit_hit *out) {
  const pipit_probe probe = {pieces, pipit_pieces_box(pieces), filter, .up = PIPIT_SCREEN_UP,
                             .flatness = 0.1};
  return pipit_in_range(pipit_times(motion, 0.5)) &&
         pipit_probe_cast(space, &probe, PIPIT_NO_VEC, motion, out);
}

typedef struct {
  pipit_space *space;
  const pipit_convex *piece;
  pipit_vec at;
  double margin;
  bool met;
} meeting;

static void meet_part(void *context, const pipit_part *part) {
  meeting *const m = context;
  if (m->met || (part->one_way && m->margin == PIPIT_REACH)) return;
  /* A point on a seam must be in something. */
  const bool point = m->piece->count == 1 && m->piece->radius == 0;
  m->space->effort.tests++;
  m->met = pipit_convex_gap(m->piece, m->at, part->shape).distance < (point ? 1e-9 : m->margin);
}

bool pipit_pieces_meet(pipit_space *space, const pipit_pieces *pieces, pipit_vec at,
                       const pipit_collider *other, double margin) {
  meeting m = {space, .at = at, .margin = margin, .met = false};
  if (other->traits.one_way && margin == PIPIT_REACH) return false;
  for (uint32_t i = 0; i < pieces->count && !m.met; i++) {
    m.piece = &pieces->items[i];
    pipit_collider_visit(other, pipit_box_grown(pipit_box_moved(m.piece->box, at), PIPIT_GRAZE),
                         meet_part, &m);
  }
  return m.met;
}

const pipit_ranking *pipit_space_overlapping(pipit_space *space, const pipit_pieces *pieces,
                                             pipit_filter filter) {
  const pipit_probe probe = {pieces, pipit_pieces_box(pieces), .filter = filter};
  pipit_ranking *const list = &space->near;
  pipit_space_near(space, probe.box, true, list);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < list->count; i++)
    if (pipit_probe_notices(space, &probe, list->items[i].id) &&
        pipit_pieces_meet(space, pieces, PIPIT_NO_VEC, &space->colliders.items[list->items[i].id],
                          -PIPIT_SLOP))
      list->items[kept++] = list->items[i];
  list->count = kept;
  pipit_sort_by_age(space, list);
  return list;
}
