/* body.c: moves a body for a tick.

   It is carried by its floor, pushed by solids, and then slides by its own velocity.  Each of these
   is a cast, so that nothing ever takes it into a solid that it was not in. */
#include "collision/collider.h"

#define MOST_SLIDES 12
#define DROP 1.0
#define LEAST_STEP 0.05 /* Where two floors meet at an angle, a corner may catch by the slop. */

typedef struct {
  pipit_space *space;
  const pipit_collider *self;
  pipit_body *body;
  pipit_probe probe;
  pipit_vec at, velocity; /* From where it began; both in the world. */
  pipit_vec up;           /* Zero if it knows no floors. */
  bool stood;             /* On a floor, when the tick began. */
} mover;

static double rise(const mover *m, pipit_vec v) { return pipit_dot(v, m->up); }

static double girth(const mover *m) {
  return pipit_length(pipit_sub(m->probe.box.high, m->probe.box.low));
}

/* How far a floor can fall within DISTANCE. */
static double fall_over(const mover *m, double distance) {
  return distance * tan(m->self->traits.max_slope);
}

static pipit_side side_of(const mover *m, pipit_vec normal) {
  if (fabs(rise(m, normal)) < m->probe.flatness) return PIPIT_WALL;
  return rise(m, normal) > 0 ? PIPIT_FLOOR : PIPIT_CEILING;
}

static bool cast(const mover *m, pipit_vec at, pipit_vec motion, pipit_hit *hit) {
  return pipit_probe_cast(m->space, &m->probe, at, motion, hit);
}

static void advance(mover *m, pipit_vec motion, double fraction) {
  if (pipit_is_zero(pipit_times(motion, fraction))) return;
  m->at = pipit_along(m->at, motion, fraction);
  PIPIT_PUSH(m->body->bends, m->at);
}

/* Goes along MOTION until something is in the way, and returns true if something is. */
static bool go(mover *m, pipit_vec motion, pipit_hit *hit) {
  const bool stopped = cast(m, m->at, motion, hit);
  advance(m, motion, hit->impact.fraction);
  if (stopped) PIPIT_PUSH(m->body->bumped, hit->collider);
  return stopped;
}

static pipit_vec clipped(pipit_vec v, pipit_vec normal) {
  return pipit_dot(v, normal) < 0 ? pipit_without(v, normal) : v;
}

/* Moves it as the solid BY asks.  Returns false if other solids keep it from getting there. */
static bool shove(mover *m, pipit_vec motion, pipit_collider_id by) {
  const pipit_vec goal = pipit_add(m->at, motion), heading = pipit_unit(motion);
  pipit_hit hit;
  m->probe.spared = by;
  for (int slide = 0; slide < MOST_SLIDES && go(m, motion, &hit); slide++) {
    /* Along what is in the way, and as far ahead as before, unless that is far more sideways. */
    const pipit_vec along = pipit_without(heading, hit.impact.normal);
    const double gain = pipit_dot(along, heading);
    if (gain < 0.1) break;
    motion = pipit_times(along, pipit_dot(pipit_sub(goal, m->at), heading) / gain);
  }
  m->probe.spared = 0;
  return pipit_dot(pipit_sub(goal, m->at), heading) <= PIPIT_SLOP;
}

static const pipit_collider *floor_of(const pipit_space *space, const pipit_body *body) {
  const pipit_support *const floor = &body->sides[PIPIT_FLOOR];
  const pipit_collider *const collider =
      pipit_collider_get(space, pipit_space_hit_collider(space, &floor->hit));
  return collider && !floor->lost && !pipit_box_is_empty(collider->box) ? collider : NULL;
}

/* How far POINT has moved if it is fixed to what has gone from WAS to NOW. */
static pipit_vec shift_of(const pipit_matrix *was, const pipit_matrix *now, pipit_vec point) {
  if (pipit_same(was->across, now->across) && pipit_same(was->down, now->down))
    return pipit_sub(now->origin, was->origin);
  const pipit_matrix inverse = pipit_matrix_invert(was);
  return pipit_sub(pipit_matrix_apply(now, pipit_matrix_apply(&inverse, point)), point);
}

static void ride(mover *m, const pipit_matrix *parent) {
  const pipit_body *const body = m->body;
  const pipit_collider *const floor = floor_of(m->space, body);
  if (!floor || floor->jumped) return;
  const pipit_hit *const foot = &body->sides[PIPIT_FLOOR].hit;
  const pipit_vec shift = pipit_sub(shift_of(&body->floor_was, &floor->matrix, foot->point),
                                    shift_of(&body->parent_was, parent, foot->point));
  /* A floor that tilts would come up under a corner, so the body is lifted over it. */
  const double tilt =
      pipit_length(pipit_sub(pipit_unit(body->floor_was.across), pipit_unit(floor->matrix.across)));
  const pipit_vec lift = pipit_times(m->up, tilt * girth(m));
  if (!pipit_in_range(shift) || !pipit_in_range(lift)) return;

  shove(m, pipit_add(shift, lift), foot->collider);
  pipit_hit hit;
  go(m, pipit_times(lift, -1), &hit);
}

/* Returns false if it is caught between a moving solid and another. */
static bool give_way(mover *m) {
  pipit_space *const space = m->space;
  pipit_ranking *const near = &space->near;
  pipit_space_near(space, pipit_box_swept(m->probe.box, m->at), false, near);
  pipit_sort_by_age(space, near);
  bool room = true;
  for (uint32_t i = 0; i < near->count; i++) {
    const pipit_collider_id id = near->items[i].id;
    const pipit_vec travel = space->colliders.items[id].travel;
    if (pipit_is_zero(travel) || !pipit_probe_notices(space, &m->probe, id)) continue;
    /* As the solid sees it, from where that is now. */
    const pipit_vec start = pipit_sub(travel, m->self->travel);
    const pipit_vec motion = pipit_sub(m->at, start);
    pipit_hit hit = {0};
    pipit_probe_cast_at(space, &m->probe, start, motion, id, &hit);
    if (!hit.collider) continue;
    const pipit_vec normal = hit.impact.normal;
    const double depth = -pipit_dot(motion, normal) * (1 - hit.impact.fraction);
    PIPIT_PUSH(m->body->bumped, id);
    room &= shove(m, pipit_times(normal, depth), id) || hit.one_way;
  }
  return room;
}

/* V without as much of its level part as takes it into a wall, so that it does not climb that. */
static pipit_vec held_back(const mover *m, pipit_vec v, pipit_vec normal) {
  const pipit_vec level = pipit_without(v, m->up);
  const double inward = pipit_dot(level, normal);
  if (inward >= 0) return v;
  return pipit_along(v, level, -pipit_least(pipit_most(pipit_dot(v, normal) / inward, 0), 1));
}

static void lose_speed(mover *m, pipit_vec normal) {
  const pipit_side side = side_of(m, normal);
  const double approach = -pipit_dot(m->velocity, normal);
  if (approach <= 0) return;
  if (m->self->traits.bounciness > 0 && !(side == PIPIT_FLOOR && m->stood))
    m->velocity = pipit_along(m->velocity, normal, approach * (1 + m->self->traits.bounciness));
  else if (side == PIPIT_FLOOR)
    m->velocity = clipped(m->velocity, m->up);
  else if (rise(m, normal) > 0)
    m->velocity = held_back(m, m->velocity, normal);
  else
    m->velocity = pipit_without(m->velocity, normal);
}

/* Tries to get over something low by going up, on by LEVEL, and down to a floor.  Stores how much
   of LEVEL that took. */
static bool step_up(mover *m, pipit_vec level, double *fraction) {
  const double height = pipit_most(m->self->traits.step_height, LEAST_STEP);
  const double length = pipit_length(level);
  if (length <= PIPIT_SLOP) return false;
  pipit_hit above, ahead, below;
  cast(m, m->at, pipit_times(m->up, height), &above);
  const pipit_vec lift = pipit_times(m->up, height * above.impact.fraction);
  /* Not far, or it might leap a gap. */
  const double share = pipit_least(girth(m) / 2 / length, 1);
  cast(m, pipit_add(m->at, lift), pipit_times(level, share), &ahead);
  *fraction = share * ahead.impact.fraction;
  const pipit_vec drop = pipit_times(m->up, -rise(m, lift) - fall_over(m, *fraction * length));
  if (*fraction * length <= PIPIT_SLOP ||
      !cast(m, pipit_along(pipit_add(m->at, lift), level, *fraction), drop, &below) ||
      side_of(m, below.impact.normal) != PIPIT_FLOOR)
    return false;
  advance(m, lift, 1);
  advance(m, level, *fraction);
  advance(m, drop, below.impact.fraction);
  return true;
}

static void slide(mover *m, pipit_vec wish) {
  pipit_vec motion = wish, last_normal = PIPIT_NO_VEC;
  bool grounded = m->stood && rise(m, wish) <= 0;
  pipit_hit hit;
  for (int slide = 0; slide < MOST_SLIDES && go(m, motion, &hit); slide++) {
    const pipit_vec normal = hit.impact.normal;
    const pipit_side side = side_of(m, normal);
    const bool progress = hit.impact.fraction * pipit_length(motion) > 1e-9;
    double stepped = 0;
    wish = pipit_times(wish, 1 - hit.impact.fraction);
    if (side == PIPIT_WALL && grounded && step_up(m, pipit_without(wish, m->up), &stepped)) {
      m->body->bumped.count--;
      motion = wish = pipit_times(pipit_without(wish, m->up), 1 - stepped);
      last_normal = PIPIT_NO_VEC;
      continue;
    }
    lose_speed(m, normal);
    if (side == PIPIT_FLOOR) {
      /* It keeps its level speed on a slope, and does not slip. */
      grounded = true;
      wish = clipped(wish, m->up);
      const pipit_vec level = pipit_without(wish, m->up);
      const double climb = -pipit_dot(level, normal) / rise(m, normal);
      motion = rise(m, wish) > pipit_most(climb, 0) ? wish : pipit_along(level, m->up, climb);
    } else {
      if (grounded) wish = clipped(wish, m->up); /* Or it would slip back from a steep slope. */
      motion = wish = clipped(rise(m, normal) > 0 ? held_back(m, wish, normal) : wish, normal);
    }
    if (!progress && pipit_dot(motion, last_normal) < -1e-9) { /* It is in a wedge. */
      if (pipit_dot(m->velocity, last_normal) < 0 && m->self->traits.bounciness == 0)
        m->velocity = PIPIT_NO_VEC;
      return;
    }
    last_normal = normal;
  }
}

/* Keeps it on a floor that falls away, after it has walked by STRIDE. */
static void keep_footing(mover *m, pipit_vec stride) {
  const double fall =
      fall_over(m, pipit_length(pipit_without(stride, m->up))) + pipit_most(rise(m, stride), 0);
  const pipit_vec down =
      pipit_times(m->up, -pipit_most(fall, m->self->traits.step_height) - PIPIT_REACH);
  pipit_hit hit;
  if (cast(m, m->at, down, &hit) && side_of(m, hit.impact.normal) == PIPIT_FLOOR &&
      hit.impact.fraction * pipit_length(down) > PIPIT_SLOP)
    advance(m, down, hit.impact.fraction);
}

static void feel_around(mover *m) {
  pipit_hit found[PIPIT_SIDES] = {0}, hits[4];
  pipit_vec heading = pipit_times(m->probe.up, -PIPIT_REACH);
  for (int i = 0; i < 4; i++, heading = pipit_turned(heading)) {
    if (!cast(m, m->at, heading, &hits[i]) || (hits[i].one_way && rise(m, m->velocity) > 0))
      continue;
    pipit_hit *const side = &found[side_of(m, hits[i].impact.normal)];
    if (!side->collider) *side = hits[i];
  }
  if (!found[PIPIT_FLOOR].collider && !pipit_is_zero(m->up) && hits[0].collider &&
      hits[1].collider && hits[3].collider && !hits[0].one_way) {
    found[PIPIT_FLOOR] = hits[0]; /* Two steep walls hold it up between them. */
    found[PIPIT_FLOOR].impact.normal = m->up;
  }
  if (found[PIPIT_FLOOR].collider) {
    lose_speed(m, found[PIPIT_FLOOR].impact.normal); /* It may have just reached it. */
    m->velocity = clipped(m->velocity, m->up);
  }

  for (int side = 0; side < PIPIT_SIDES; side++) {
    pipit_support *const support = &m->body->sides[side];
    if (found[side].collider)
      *support = (pipit_support){found[side], 0};
    else if (side == PIPIT_FLOOR && (rise(m, m->velocity) > 0 || m->body->drops))
      *support = (pipit_support){0};
    else if (!support->lost)
      support->lost = m->space->tick;
  }
}

static void travel(mover *m, const pipit_matrix *parent, double dt) {
  pipit_body *const body = m->body;
  pipit_hit hit;
  ride(m, parent);
  const bool room = give_way(m);
  pipit_vec way_out = PIPIT_NO_VEC;
  body->crushed = !room || !pipit_probe_escape(m->space, &m->probe, m->at, &way_out);
  advance(m, way_out, 1);

  m->probe.cornered = body->crushed;
  if (body->drops) {
    const pipit_vec up = m->probe.up;
    m->probe.up = PIPIT_NO_VEC;
    go(m, pipit_times(up, -DROP), &hit);
    m->probe.up = up;
    m->stood = false;
  }
  const pipit_vec start = m->at;
  const bool walks = m->stood && rise(m, m->velocity) <= 0;
  slide(m, pipit_times(m->velocity, dt));
  if (walks && rise(m, m->velocity) <= 0) keep_footing(m, pipit_sub(m->at, start));
  feel_around(m);
  body->drops = false;
}

/* A NaN gives zero. */
static double within(double value, double limit) {
  return value >= -limit ? pipit_least(value, limit) : value < 0 ? -limit : 0;
}

static pipit_vec velocity_of(const pipit_fields *fields, const pipit_matrix *parent, double dt) {
  const pipit_vec v = pipit_matrix_turn(
      parent, (pipit_vec){within(fields->velocity_x, 1e100), within(fields->velocity_y, 1e100)});
  const double excess = pipit_length(v) * dt / (PIPIT_FARTHEST / 2);
  return excess > 1 ? pipit_times(v, 1 / excess) : v;
}

static void store(const mover *m, pipit_fields *fields, const pipit_matrix *parent,
                  pipit_vec velocity) {
  const pipit_matrix inverse = pipit_matrix_invert(parent);
  if (!pipit_same(m->velocity, velocity)) {
    const pipit_vec own = pipit_matrix_turn(&inverse, m->velocity);
    fields->velocity_x = own.x + 0.0; /* The sum turns minus zero into zero. */
    fields->velocity_y = own.y + 0.0;
  }
  if (pipit_is_zero(m->at)) return;
  const pipit_vec shift = pipit_matrix_turn(&inverse, m->at);
  fields->x += shift.x;
  fields->y += shift.y;
  pipit_world_wake(m->space->world, m->self->node);
  fields->alert = PIPIT_ALERT_TICKS;
}

void pipit_body_move(pipit_space *space, pipit_collider_id id, double dt) {
  const pipit_collider *const self = &space->colliders.items[id];
  pipit_body *const body = self->body;
  pipit_fields *const fields = pipit_world_fields(space->world, self->node);
  body->stirred = false;
  if (!fields) return;
  const pipit_collider *floor = floor_of(space, body);
  if (self->jumped ||
      (fields->halted && floor && !pipit_matrix_same(&floor->matrix, &body->floor_was)))
    memset(body->sides, 0, sizeof body->sides);
  if (fields->halted) return;

  const pipit_node parent =
      fields->flags & PIPIT_NODE_PINNED ? 0 : pipit_world_parent(space->world, self->node);
  const pipit_frame above = pipit_frame_of(space, parent, dt);
  pipit_frame frame = pipit_frame_below(space, &above, self->node, dt);
  pipit_collider_place(space, id, &frame, false);
  if (!pipit_matrix_is_sound(&above.matrix) || !pipit_matrix_is_sound(&frame.matrix)) return;

  const pipit_traits *const traits = &self->traits;
  const pipit_vec velocity = velocity_of(fields, &above.matrix, dt);
  mover m = {.space = space,
             .self = self,
             .body = body,
             .probe = {.pieces = &self->pieces,
                       .box = self->terrain ? PIPIT_NO_BOX : self->box,
                       .filter = {traits->mask, .except = id},
                       .body = self->node,
                       .up = pipit_is_zero(traits->up) ? PIPIT_SCREEN_UP : traits->up,
                       .flatness = cos(traits->max_slope) - 1e-9},
             .velocity = velocity,
             .up = traits->up,
             .stood = body->sides[PIPIT_FLOOR].hit.collider && !body->sides[PIPIT_FLOOR].lost};
  travel(&m, &above.matrix, dt);
  store(&m, fields, &above.matrix, velocity);

  floor = floor_of(space, body);
  if (floor) body->floor_was = floor->matrix;
  body->parent_was = above.matrix;
  frame = pipit_frame_below(space, &above, self->node, dt);
  pipit_collider_place(space, id, &frame, false);
}

const pipit_hit *pipit_space_side(const pipit_space *space, pipit_collider_id id, pipit_side side,
                                  uint32_t ticks) {
  const pipit_collider *const collider = pipit_collider_get(space, id);
  if (!collider || !collider->body) return NULL;
  const pipit_support *const support = &collider->body->sides[side];
  if (!support->hit.collider || (support->lost && space->tick - support->lost >= ticks))
    return NULL;
  return &support->hit;
}

pipit_collider_id pipit_space_hit_collider(const pipit_space *space, const pipit_hit *hit) {
  const pipit_collider *const collider = pipit_collider_get(space, hit->collider);
  return collider && collider->serial == hit->serial ? hit->collider : 0;
}

bool pipit_space_crushed(const pipit_space *space, pipit_collider_id id) {
  const pipit_collider *const collider = pipit_collider_get(space, id);
  return collider && collider->body && collider->body->crushed;
}

bool pipit_space_drop(pipit_space *space, pipit_collider_id id) {
  const pipit_hit *const floor = pipit_space_side(space, id, PIPIT_FLOOR, 0);
  if (!floor || !floor->one_way) return false;
  space->colliders.items[id].body->drops = true;
  pipit_collider_mark(space, id);
  return true;
}
