#include "collision/convex.h"

#include "base/assertion.h"

static void measure(pipit_convex *shape) {
  pipit_box box = PIPIT_NO_BOX;
  for (uint32_t i = 0; i < shape->count; i++)
    box = pipit_box_join(box, (pipit_box){shape->corners[i].point, shape->corners[i].point});
  shape->box = pipit_box_grown(box, shape->radius);
}

pipit_convex pipit_convex_circle(pipit_vec center, double radius) {
  pipit_convex shape = {.radius = radius, .count = 1, .corners = {{.point = center}}};
  measure(&shape);
  return shape;
}

pipit_convex pipit_convex_polygon(const pipit_vec *points, uint32_t count) {
  PIPIT_ASSERT(count >= 2 && count <= PIPIT_MAX_CORNERS);
  pipit_convex shape = {.count = count};
  for (uint32_t i = 0; i < count; i++)
    shape.corners[i] = (pipit_corner){
        points[i], pipit_unit(pipit_turned(pipit_sub(points[i], points[(i + 1) % count])))};
  if (count == 2) { /* A box of no thickness, so that it has ends. */
    const pipit_corner first = shape.corners[0], second = shape.corners[1];
    shape.count = 4;
    shape.corners[1] = (pipit_corner){second.point, pipit_turned(first.normal)};
    shape.corners[2] = second;
    shape.corners[3] = (pipit_corner){first.point, pipit_turned(second.normal)};
  }
  measure(&shape);
  return shape;
}

void pipit_convex_place(const pipit_convex *shape, const pipit_matrix *m, pipit_convex *out) {
  out->count = shape->count;
  if (pipit_same(m->across, (pipit_vec){1, 0}) && pipit_same(m->down, (pipit_vec){0, 1})) {
    for (uint32_t i = 0; i < shape->count; i++)
      out->corners[i] =
          (pipit_corner){pipit_add(shape->corners[i].point, m->origin), shape->corners[i].normal};
    out->radius = shape->radius;
    out->box = pipit_box_moved(shape->box, m->origin);
    return;
  }
  const double area = pipit_cross(m->across, m->down);
  for (uint32_t i = 0; i < shape->count; i++) {
    const pipit_vec side = pipit_matrix_turn(m, pipit_turned(shape->corners[i].normal));
    out->corners[i] = (pipit_corner){pipit_matrix_apply(m, shape->corners[i].point),
                                     pipit_unit(pipit_times(pipit_turned(side), -area))};
  }
  out->radius = shape->radius * sqrt(fabs(area));
  measure(out);
}

static pipit_vec next_point(const pipit_convex *shape, uint32_t index) {
  return shape->corners[index + 1 == shape->count ? 0 : index + 1].point;
}

static double lowest_along(const pipit_convex *shape, pipit_vec axis) {
  double lowest = INFINITY;
  for (uint32_t i = 0; i < shape->count; i++)
    lowest = pipit_least(lowest, pipit_dot(shape->corners[i].point, axis));
  return lowest;
}

/* Stores the gap across each side of either polygon, and returns how many.  A may be a point.  The
   shapes overlap where all of these are negative. */
static uint32_t side_gaps(const pipit_convex *a, pipit_vec at, const pipit_convex *b,
                          pipit_gap *gaps) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < b->count; i++) {
    const pipit_corner side = b->corners[i];
    gaps[count++] = (pipit_gap){lowest_along(a, side.normal) -
                                    pipit_dot(pipit_sub(side.point, at), side.normal),
                                side.normal};
  }
  for (uint32_t i = 0; i < a->count && a->count > 1; i++) {
    const pipit_corner side = a->corners[i];
    gaps[count++] = (pipit_gap){lowest_along(b, side.normal) -
                                    pipit_dot(pipit_add(side.point, at), side.normal),
                                pipit_times(side.normal, -1)};
  }
  return count;
}

static pipit_gap widest(const pipit_gap *gaps, uint32_t count) {
  pipit_gap best = {-INFINITY, {0, -1}};
  for (uint32_t i = 0; i < count; i++)
    if (gaps[i].distance > best.distance) best = gaps[i];
  return best;
}

static pipit_gap gap_from_point(pipit_vec point, const pipit_convex *shape) {
  pipit_gap best = {-INFINITY, {0, -1}};
  if (shape->count == 1) {
    const pipit_vec away = pipit_sub(point, shape->corners[0].point);
    return (pipit_gap){pipit_length(away), pipit_is_zero(away) ? best.normal : pipit_unit(away)};
  }
  for (uint32_t i = 0; i < shape->count; i++) {
    const pipit_corner side = shape->corners[i];
    const double distance = pipit_dot(pipit_sub(point, side.point), side.normal);
    if (distance > best.distance) best = (pipit_gap){distance, side.normal};
  }
  if (best.distance <= 0) return best;

  pipit_vec nearest = {INFINITY, INFINITY};
  for (uint32_t i = 0; i < shape->count; i++) {
    const pipit_vec from = shape->corners[i].point, side = pipit_sub(next_point(shape, i), from);
    const double share = pipit_dot(pipit_sub(point, from), side) / pipit_dot(side, side);
    const pipit_vec away =
        pipit_sub(point, pipit_along(from, side, pipit_least(pipit_most(share, 0), 1)));
    if (pipit_dot(away, away) < pipit_dot(nearest, nearest)) nearest = away;
  }
  /* Opposite a side, that side's own normal is the more exact. */
  const double distance = pipit_length(nearest);
  return distance - best.distance < 1e-12 ? best : (pipit_gap){distance, pipit_unit(nearest)};
}

pipit_gap pipit_convex_gap(const pipit_convex *a, pipit_vec at, const pipit_convex *b) {
  pipit_gap gap;
  if (a->count == 1) {
    gap = gap_from_point(pipit_add(a->corners[0].point, at), b);
  } else if (b->count == 1) {
    gap = gap_from_point(pipit_sub(b->corners[0].point, at), a);
    gap.normal = pipit_times(gap.normal, -1);
  } else {
    pipit_gap gaps[2 * PIPIT_MAX_CORNERS];
    gap = widest(gaps, side_gaps(a, at, b, gaps));
  }
  gap.distance -= a->radius + b->radius;
  return gap;
}

/* The extent, along ACROSS, of the corners of SHAPE that are lowest along AXIS. */
static pipit_vec extent_of_lowest(const pipit_convex *shape, pipit_vec axis, pipit_vec across) {
  const double limit = lowest_along(shape, axis) + PIPIT_SLOP;
  pipit_vec extent = {INFINITY, -INFINITY};
  for (uint32_t i = 0; i < shape->count; i++) {
    const double place = pipit_dot(shape->corners[i].point, across);
    if (pipit_dot(shape->corners[i].point, axis) <= limit)
      extent = (pipit_vec){pipit_least(extent.x, place), pipit_most(extent.y, place)};
  }
  return extent;
}

pipit_vec pipit_convex_meeting(const pipit_convex *a, pipit_vec at, const pipit_convex *b,
                               pipit_vec normal) {
  const pipit_vec across = pipit_turned(normal), inward = pipit_times(normal, -1);
  const pipit_vec of_a = extent_of_lowest(a, normal, across);
  const pipit_vec of_b = extent_of_lowest(b, inward, across);
  const double shift = pipit_dot(at, across);
  const double middle =
      (pipit_most(of_a.x + shift, of_b.x) + pipit_least(of_a.y + shift, of_b.y)) / 2;
  return pipit_along(pipit_times(normal, b->radius - lowest_along(b, inward)), across, middle);
}

static bool start_inside(pipit_gap gap, pipit_impact *out) {
  *out = (pipit_impact){.rank = -1, .normal = gap.normal, .inside = true};
  return true;
}

static bool cast_across_sides(const pipit_convex *a, pipit_vec at, pipit_vec motion,
                              const pipit_convex *b, double depth, pipit_impact *out) {
  pipit_gap gaps[2 * PIPIT_MAX_CORNERS];
  const uint32_t count = side_gaps(a, at, b, gaps);
  const pipit_gap gap = widest(gaps, count);
  if (gap.distance < -depth) return start_inside(gap, out);

  const bool point = a->count == 1;
  if (point) depth = 0;
  double enter = -INFINITY, leave = INFINITY;
  pipit_gap entry = gap;
  for (uint32_t i = 0; i < count; i++) {
    const double closing = -pipit_dot(motion, gaps[i].normal), room = gaps[i].distance + depth;
    if (closing == 0) {
      /* A ray down a seam is in the tile on its right, and one along a floor is above it. */
      if (room + (point ? 1e-7 * (gaps[i].normal.x - gaps[i].normal.y) : 0) >= 0) return false;
    } else if (closing < 0) {
      leave = pipit_least(leave, room / closing);
    } else if (room / closing > enter) {
      enter = room / closing;
      entry = gaps[i];
    }
  }
  if (enter > 1 || enter > leave || leave <= 0 || enter == -INFINITY) return false;
  if (point && entry.distance < -PIPIT_SLOP) return false; /* It is on its way out. */

  double clearance = INFINITY;
  for (uint32_t i = 0; i < count; i++)
    if (fabs(pipit_cross(gaps[i].normal, entry.normal)) > 1e-6)
      clearance =
          pipit_least(clearance, -gaps[i].distance - enter * pipit_dot(motion, gaps[i].normal));
  const double fraction = entry.distance / -pipit_dot(motion, entry.normal);
  *out = (pipit_impact){pipit_least(pipit_most(fraction, 0), 1), enter, clearance, entry.normal,
                        false};
  return true;
}

/* Casts POINT against SHAPE's corners and sides, thickened by RADIUS less DEPTH. */
static bool cast_round(pipit_vec point, pipit_vec motion, const pipit_convex *shape, double radius,
                       double depth, pipit_impact *out) {
  pipit_gap gap = gap_from_point(point, shape);
  gap.distance -= radius;
  if (gap.distance < -depth) return start_inside(gap, out);
  if (pipit_dot(motion, gap.normal) >= 0) return false;

  const double length = pipit_length(motion), thickness = radius - depth;
  const pipit_vec heading = pipit_unit(motion);
  pipit_impact best = {.rank = INFINITY};
  for (uint32_t i = 0; i < shape->count; i++) {
    const pipit_corner corner = shape->corners[i];
    const pipit_vec away = pipit_sub(point, corner.point);
    const double aside = pipit_cross(heading, away), ahead = -pipit_dot(heading, away);
    if (fabs(aside) < thickness && ahead > 0) {
      const double rank = (ahead - sqrt(thickness * thickness - aside * aside)) / length;
      if (rank < best.rank)
        best = (pipit_impact){
            .fraction = (ahead - sqrt(pipit_most(radius * radius - aside * aside, 0))) / length,
            .rank = rank};
      if (rank == best.rank)
        best.normal = pipit_unit(pipit_along(away, motion, pipit_most(best.fraction, 0)));
    }
    const double closing = -pipit_dot(motion, corner.normal);
    const double height = pipit_dot(away, corner.normal);
    if (closing <= 0 || height < 0) continue;
    const double rank = (height - thickness) / closing;
    const pipit_vec side = pipit_sub(next_point(shape, i), corner.point);
    const double place = pipit_dot(pipit_along(away, motion, rank), pipit_unit(side));
    const double clearance = pipit_least(place, pipit_length(side) - place);
    if (clearance >= 0 && !pipit_is_zero(side) && rank > -1e-9 && rank <= best.rank)
      best = (pipit_impact){(height - radius) / closing, rank, clearance, corner.normal, false};
  }
  if (best.rank > 1) return false;
  best.fraction = pipit_least(pipit_most(best.fraction, 0), 1);
  *out = best;
  return true;
}

bool pipit_convex_cast(const pipit_convex *a, pipit_vec at, pipit_vec motion, const pipit_convex *b,
                       double depth, pipit_impact *out) {
  const double radius = a->radius + b->radius;
  if (b->count > 1 && (a->count > 1 || radius <= depth))
    return cast_across_sides(a, at, motion, b, depth, out);
  if (a->count == 1)
    return cast_round(pipit_add(a->corners[0].point, at), motion, b, radius, depth, out);
  if (!cast_round(pipit_sub(b->corners[0].point, at), pipit_times(motion, -1), a, radius, depth,
                  out))
    return false;
  out->normal = pipit_times(out->normal, -1);
  return true;
}

bool pipit_impact_precedes(const pipit_impact *a, const pipit_impact *b, pipit_vec motion) {
  const double lead = (b->rank - a->rank) * (fabs(motion.x) + fabs(motion.y));
  return fabs(lead) > 1e-7 ? lead > 0 : a->clearance > b->clearance;
}
