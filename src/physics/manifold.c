#include "physics/manifold.h"

#define NUDGE 0.1            /* How far from a side or a corner to look for a neighbour. */
#define DEEP 2.0             /* More of an overlap than resting or landing gives. */
#define ALIGNED (1 - 1e-9)   /* The cosine of two normals that are the same. */
#define FLATTEST_ONE_WAY 0.5 /* The cosine of the steepest side that is landed on. */

/* Sides that have less in common than this pass each other. */
#define SLIVER (PIPIT_SINKAGE * 1.5)

typedef struct {
  pipit_vec from, to, normal;
} side;

static side side_at(const pipit_convex *shape, uint32_t index, pipit_vec at) {
  return (side){pipit_add(shape->corners[index].point, at),
                pipit_add(shape->corners[index + 1 < shape->count ? index + 1 : 0].point, at),
                shape->corners[index].normal};
}

static side side_facing(const pipit_convex *shape, pipit_vec at, pipit_vec direction) {
  uint32_t best = 0;
  for (uint32_t i = 1; i < shape->count; i++)
    if (pipit_dot(shape->corners[i].normal, direction) >
        pipit_dot(shape->corners[best].normal, direction))
      best = i;
  return side_at(shape, best, at);
}

static pipit_vec corner_facing(const pipit_convex *shape, pipit_vec direction) {
  pipit_vec best = shape->corners[0].point;
  for (uint32_t i = 1; i < shape->count; i++)
    if (pipit_dot(pipit_sub(shape->corners[i].point, best), direction) > 0)
      best = shape->corners[i].point;
  return best;
}

/* Stores the ends of what part of INCIDENT lies over BASE, and returns how many. */
static uint32_t clip(side incident, side base, pipit_vec ends[2]) {
  const pipit_vec axis = pipit_unit(pipit_sub(base.to, base.from));
  const double width = pipit_length(pipit_sub(base.to, base.from));
  const double from = pipit_dot(pipit_sub(incident.from, base.from), axis);
  const double to = pipit_dot(pipit_sub(incident.to, base.from), axis);
  const double first = pipit_bounded(from, 0, width), last = pipit_bounded(to, 0, width);
  if (fabs(first - last) < SLIVER) { /* It may be the end of a line. */
    const pipit_vec way = pipit_sub(incident.to, incident.from);
    ends[0] = pipit_dot(way, base.normal) < 0 ? incident.to : incident.from;
    return first == from && last == to && width > 0;
  }
  for (int i = 0; i < 2; i++)
    ends[i] = pipit_along(incident.from, pipit_sub(incident.to, incident.from),
                          ((i ? last : first) - from) / (to - from));
  return 2;
}

static void press_polygons(const pipit_convex *piece, pipit_vec at, const pipit_convex *other,
                           pipit_contact *out) {
  const pipit_vec normal = out->normal;
  const side theirs = side_facing(other, PIPIT_NO_VEC, normal);
  const side ours = side_facing(piece, at, pipit_times(normal, -1));
  const double excess = pipit_dot(theirs.normal, normal) + pipit_dot(ours.normal, normal);
  const bool on_theirs = fabs(excess) > 1e-12 ? excess > 0 : !pipit_same(theirs.from, theirs.to);
  const side base = on_theirs ? theirs : ours;
  pipit_vec ends[2];
  out->count = clip(on_theirs ? ours : theirs, base, ends);
  for (uint32_t i = 0; i < out->count; i++) {
    const pipit_vec foot =
        pipit_along(ends[i], normal, pipit_dot(pipit_sub(base.from, ends[i]), normal));
    out->spots[i] = (pipit_contact_spot){.on_a = on_theirs ? foot : ends[i],
                                         .on_b = pipit_sub(on_theirs ? ends[i] : foot, at)};
  }
}

static void press(const pipit_convex *piece, pipit_vec at, const pipit_convex *other, pipit_gap gap,
                  pipit_contact *out) {
  const double apart = gap.distance + piece->radius + other->radius;
  out->normal = gap.normal;
  out->radius_a = other->radius;
  out->radius_b = piece->radius;
  out->count = 1;
  if (piece->count == 1) {
    const pipit_vec center = piece->corners[0].point;
    out->spots[0] = (pipit_contact_spot){
        .on_a = pipit_along(pipit_add(center, at), gap.normal, -apart), .on_b = center};
  } else if (other->count == 1) {
    const pipit_vec center = other->corners[0].point;
    out->spots[0] = (pipit_contact_spot){
        .on_a = center, .on_b = pipit_along(pipit_sub(center, at), gap.normal, apart)};
  } else {
    press_polygons(piece, at, other, out);
  }
}

static bool holds(const pipit_obstacle *neighbour, const pipit_obstacle *obstacle, pipit_vec point,
                  double margin) {
  if (neighbour == obstacle || (neighbour->one_way && !obstacle->one_way) ||
      !pipit_boxes_meet(neighbour->shape.box, pipit_box_grown((pipit_box){point, point}, NUDGE)))
    return false;
  const pipit_convex dot = pipit_convex_circle(point, 0);
  return pipit_convex_gap(&dot, PIPIT_NO_VEC, &neighbour->shape).distance < margin;
}

/* True if a neighbour lies against FACE, by POINT. */
static bool is_covered(const pipit_obstacle *obstacle, pipit_surface surface, side face,
                       pipit_vec point) {
  const pipit_vec way = pipit_sub(face.to, face.from), axis = pipit_unit(way);
  const double width = pipit_length(way), inset = pipit_least(NUDGE / 4, width / 2);
  const double place =
      pipit_bounded(pipit_dot(pipit_sub(point, face.from), axis), inset, width - inset);
  const pipit_vec beyond = pipit_along(pipit_along(face.from, axis, place), face.normal, NUDGE);
  for (uint32_t i = 0; i < surface.count; i++)
    if (holds(&surface.items[i], obstacle, beyond, 1e-6)) return true;
  return false;
}

/* True if the surface goes on from CORNER, and gets farther along NORMAL. */
static bool is_overtopped(const pipit_obstacle *obstacle, pipit_surface surface, pipit_vec corner,
                          pipit_vec normal) {
  for (uint32_t i = 0; i < surface.count; i++)
    if (holds(&surface.items[i], obstacle, corner, NUDGE / 4) &&
        pipit_dot(pipit_sub(corner_facing(&surface.items[i].shape, normal), corner), normal) > 1e-6)
      return true;
  return false;
}

static bool is_at_seam(const pipit_obstacle *obstacle, pipit_surface surface,
                       const pipit_contact *contact) {
  if (obstacle->shape.count == 1 || surface.count == 1) return false;
  const side face = side_facing(&obstacle->shape, PIPIT_NO_VEC, contact->normal);
  if (pipit_dot(face.normal, contact->normal) < ALIGNED || pipit_same(face.from, face.to))
    return is_overtopped(obstacle, surface, corner_facing(&obstacle->shape, contact->normal),
                         contact->normal);
  for (uint32_t i = 0; i < contact->count; i++)
    if (!is_covered(obstacle, surface, face, contact->spots[i].on_a)) return false;
  return true;
}

/* Looks for an open side of OBSTACLE that PIECE is over, and is less than DEPTH into. */
static bool press_open_side(const pipit_convex *piece, pipit_vec at, const pipit_obstacle *obstacle,
                            pipit_surface surface, double depth, pipit_contact *out) {
  bool found = false;
  for (uint32_t i = 0; i < obstacle->shape.count; i++) {
    const side face = side_at(&obstacle->shape, i, PIPIT_NO_VEC);
    const pipit_vec lowest = pipit_add(corner_facing(piece, pipit_times(face.normal, -1)), at);
    const double distance = pipit_dot(pipit_sub(lowest, face.from), face.normal) - piece->radius;
    if (distance <= -depth) continue;
    pipit_contact trial = *out;
    press(piece, at, &obstacle->shape, (pipit_gap){distance, face.normal}, &trial);
    const bool beside =
        piece->count == 1 && pipit_dot(pipit_sub(lowest, face.from), pipit_sub(lowest, face.to)) >
                                 pow(distance + piece->radius, 2);
    if (!trial.count || beside || is_at_seam(obstacle, surface, &trial)) continue;
    *out = trial;
    depth = -distance;
    found = true;
  }
  return found;
}

bool pipit_manifold_find(const pipit_convex *piece, pipit_vec at, const pipit_obstacle *obstacle,
                         pipit_surface surface, pipit_contact *out) {
  const pipit_gap gap = pipit_convex_gap(piece, at, &obstacle->shape);
  const bool deep = gap.distance < -DEEP;
  if (deep && obstacle->one_way) return false;
  press(piece, at, &obstacle->shape, gap, out);
  if (is_at_seam(obstacle, surface, out) &&
      !press_open_side(piece, at, obstacle, surface, DEEP - pipit_least(gap.distance, 0), out) &&
      !deep)
    return false;
  return out->count && (!obstacle->one_way || -out->normal.y >= FLATTEST_ONE_WAY);
}
