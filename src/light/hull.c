#include "light/hull.h"

/* Keeps the part where NORMAL . (P - BASE) + SLACK is not negative; of a NaN, nothing. */
static void cut(pipit_hull *hull, pipit_point base, pipit_point normal, float slack) {
  const pipit_hull old = *hull;
  float heights[PIPIT_HULL_CORNERS];
  for (uint32_t i = 0; i < old.count; i++) {
    const pipit_point way = pipit_toward(base, old.corners[i]);
    heights[i] = normal.x * way.x + normal.y * way.y + slack;
  }
  hull->count = 0;
  for (uint32_t i = 0, last = old.count - 1; i < old.count; last = i++) {
    const pipit_point from = old.corners[last], way = pipit_toward(from, old.corners[i]);
    if (hull->count + 2 > PIPIT_HULL_CORNERS) break;
    if ((heights[last] >= 0) != (heights[i] >= 0)) {
      const float part = pipit_saturate(heights[last] / (heights[last] - heights[i]));
      hull->corners[hull->count++] = (pipit_point){from.x + way.x * part, from.y + way.y * part};
    }
    if (heights[i] >= 0) hull->corners[hull->count++] = old.corners[i];
  }
  if (hull->count < 3) hull->count = 0;
}

/* Keeps what lies at most REACH from the disc's centre in the direction ANGLE, and a texel more. */
static void cut_disc(pipit_hull *hull, pipit_affine m, float angle, float reach) {
  const float x = -cosf(angle), y = -sinf(angle);
  const pipit_point normal = {x * m.a + y * m.b, x * m.c + y * m.d};
  cut(hull, (pipit_point){0}, normal, x * m.tx + y * m.ty + reach + hypotf(normal.x, normal.y));
}

pipit_hull pipit_hull_of_light(pipit_size size, pipit_affine to_disc, float spread) {
  const float width = (float)size.width, height = (float)size.height, half_turn = (float)M_PI;
  pipit_hull hull = {4, {{0, 0}, {width, 0}, {width, height}, {0, height}}};
  for (int side = 0; side < 8 && hull.count; side++)
    cut_disc(&hull, to_disc, (float)side * half_turn / 4, 1);
  if (spread < half_turn) {
    cut_disc(&hull, to_disc, (half_turn + spread) / 2, 0);
    cut_disc(&hull, to_disc, -(half_turn + spread) / 2, 0);
  }
  return hull;
}

/* The last ray that is dimmed touches the disc, and leaves the EDGE at END.  SIDE is 1 if that is
   its start, or else -1.  If no such ray leads outwards, the whole outside may be dimmed. */
static void cut_penumbra(pipit_hull *hull, pipit_point center, float radius, pipit_point edge,
                         pipit_point end, float side) {
  const pipit_point way = pipit_toward(center, end);
  const float sine = -side * radius / sqrtf(way.x * way.x + way.y * way.y);
  if (!(fabsf(sine) < 1)) return;
  const float cosine = sqrtf(1 - sine * sine);
  const pipit_point ray = {way.x * cosine - way.y * sine, way.x * sine + way.y * cosine};
  if (pipit_wedge(edge, ray) < 0) cut(hull, end, (pipit_point){-side * ray.y, side * ray.x}, 0);
}

void pipit_hull_cut_to_shadow(pipit_hull *hull, pipit_point center, float radius, pipit_point from,
                              pipit_point to) {
  const pipit_point edge = pipit_toward(from, to);
  const float length = sqrtf(edge.x * edge.x + edge.y * edge.y);
  if (!(pipit_wedge(edge, pipit_toward(from, center)) > -radius * length)) {
    hull->count = 0;
    return;
  }
  cut(hull, from, (pipit_point){edge.y, -edge.x}, 0);
  cut_penumbra(hull, center, radius, edge, from, 1);
  cut_penumbra(hull, center, radius, edge, to, -1);
}

pipit_bounds pipit_hull_bounds(const pipit_hull *hull) {
  pipit_bounds bounds = PIPIT_NO_BOUNDS;
  for (uint32_t i = 0; i < hull->count; i++) bounds = pipit_bounds_with(bounds, hull->corners[i]);
  return bounds;
}
