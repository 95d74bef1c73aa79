/* Random spaces, checked against brute force and against what must always hold. */
#include "check.h"
#include "collision/collider.h"

enum { COUNT = 120, ROOM = 400, TILE = 16 };

#define DT (1.0 / 60)

typedef struct {
  pipit_fields fields;
  pipit_look look;
  pipit_node node;
  pipit_collider_id id; /* Zero while it is not in the space. */
} thing;

static thing things[COUNT];
static pipit_fields root_fields;
static pipit_look root_look;
static pipit_node root;
static pipit_world *world;
static pipit_space *space;
static bool told[COUNT + 1][COUNT + 1];

static const pipit_traits solid = {.layers = 1, .solid = true};

static double between(double low, double high) {
  return low + (high - low) * pick(1 << 20) / 1048576;
}
static pipit_vec spot(double low, double high) {
  const double x = between(low, high);
  return (pipit_vec){x, between(low, high)};
}

static long rounds(long usual) {
  const char *const factor = getenv("PIPIT_EFFORT");
  return usual * (factor ? strtol(factor, NULL, 10) : 1);
}

static void begin(void) {
  memset(things, 0, sizeof things);
  memset(told, 0, sizeof told);
  world = pipit_world_create();
  space = pipit_space_create(world);
  root_fields = (pipit_fields){0};
  root_look = pipit_plain_look;
  pipit_world_add(world, 0, &root_fields, 0, &root);
  pipit_world_set_look(world, root, &root_look, false);
}

static void end(void) {
  pipit_space_destroy(space);
  pipit_world_destroy(world);
}

static const pipit_collider *collider(const thing *it) { return pipit_collider_get(space, it->id); }

/* A polygon that is often concave.  Returns how many points it has. */
static uint32_t star(double size, pipit_vec points[12]) {
  const uint32_t count = 4 + pick(9);
  for (uint32_t i = 0; i < count; i++) {
    const double angle = 2 * M_PI * (i + between(0, 0.8)) / count;
    points[i] = pipit_times((pipit_vec){cos(angle), sin(angle)}, size * between(0.3, 1));
  }
  return count;
}

static pipit_pieces any_shape(double size) {
  static const uint32_t kinds[] = {PIPIT_TILE_RECTANGLE, PIPIT_TILE_RECTANGLE, PIPIT_TILE_ELLIPSE,
                                   PIPIT_TILE_CAPSULE, PIPIT_TILE_POLYGON};
  const uint32_t kind = kinds[pick(PIPIT_COUNT_OF(kinds))];
  const double x = ceil(between(0.2, 1) * size), y = pick(2) ? x : ceil(between(0.2, 1) * size);
  pipit_vec points[12] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
  pipit_pieces pieces = {0};
  pipit_pieces_add(&pieces, kind, points, kind == PIPIT_TILE_POLYGON ? star(size, points) : 4);
  return pieces;
}

static void add(thing *it, pipit_vec at, pipit_traits traits, pipit_pieces pieces,
                pipit_terrain *terrain) {
  it->fields = (pipit_fields){.x = at.x, .y = at.y};
  it->look = pipit_plain_look;
  pipit_world_add(world, root, &it->fields, 0, &it->node);
  pipit_world_set_look(world, it->node, &it->look, false);
  it->id = pipit_space_add(space);
  pipit_space_describe(space, it->id, &traits, pieces, terrain);
  pipit_space_link(space, it->id, it->node);
}

static void take_out(thing *it) {
  pipit_space_remove(space, it->id);
  pipit_world_remove(world, it->node);
  it->id = 0;
}

static pipit_fields *changed(thing *it) {
  pipit_world_wake(world, it->node);
  it->fields.alert = PIPIT_ALERT_TICKS;
  return &it->fields;
}

static void turn(thing *it, double rotation) {
  changed(it);
  it->look.rotation = rotation;
}

static void step(void) {
  const pipit_touches *const touches = pipit_space_step(space, DT);
  for (uint32_t i = 0; i < touches->count; i++) {
    const pipit_touch touch = touches->items[i];
    assert_true(told[touch.subject][touch.other] != touch.began);
    told[touch.subject][touch.other] = touch.began;
  }
  pipit_world_end_tick(world, DT, NULL);
}

/* Where THING is by its fields, whatever the space believes. */
static pipit_convex piece_of(const thing *it, uint32_t index) {
  const pipit_fields *const f = &it->fields;
  const double angle = it->look.rotation;
  const pipit_matrix m = {{cos(angle), sin(angle)}, {-sin(angle), cos(angle)}, {f->x, f->y}};
  pipit_convex piece;
  pipit_convex_place(&collider(it)->own.items[index], &m, &piece);
  return piece;
}

static double gap_to(const pipit_convex *piece, const thing *it) {
  double least = INFINITY;
  for (uint32_t i = 0; i < collider(it)->own.count; i++) {
    const pipit_convex other = piece_of(it, i);
    if (pipit_boxes_meet(piece->box, other.box))
      least = fmin(least, pipit_convex_gap(piece, PIPIT_NO_VEC, &other).distance);
  }
  return least;
}

static double gap_between(const thing *a, const thing *b) {
  double least = INFINITY;
  for (uint32_t i = 0; i < collider(a)->own.count; i++) {
    const pipit_convex piece = piece_of(a, i);
    least = fmin(least, gap_to(&piece, b));
  }
  return least;
}

static double area_of(const pipit_vec *points, size_t stride, uint32_t count) {
  double area = 0;
  for (uint32_t i = 0; i < count; i++)
    area += pipit_cross(points[i * stride], points[(i + 1) % count * stride]) / 2;
  return area;
}

TEST(the_pieces_of_a_polygon_have_its_area) {
  for (int round = 0; round < 2000; round++) {
    pipit_vec points[12];
    const uint32_t count = star(50, points);
    for (uint32_t i = 0; i < count && round % 2; i++) points[i].x = -points[i].x;
    pipit_pieces pieces = {0};
    pipit_pieces_add(&pieces, PIPIT_TILE_POLYGON, points, count);
    double area = 0;
    for (uint32_t i = 0; i < pieces.count; i++)
      area += area_of(&pieces.items[i].corners[0].point, 2, pieces.items[i].count);
    assert_true(fabs(area - fabs(area_of(points, 1, count))) < 1e-6);
    free(pieces.items);
  }
}

TEST(a_cast_stops_where_small_steps_would_first_overlap) {
  int hits = 0;
  for (int round = 0; round < 3000; round++) {
    const pipit_pieces as = any_shape(10), bs = any_shape(20);
    const pipit_convex *const a = &as.items[pick(as.count)], *const b = &bs.items[pick(bs.count)];
    const pipit_vec at = spot(-40, 40), motion = pipit_along(spot(-40, 40), at, -1.5);
    pipit_impact impact = {.fraction = 1};
    const bool hit = pipit_convex_cast(a, at, motion, b, PIPIT_SLOP, &impact);
    if (hit && !impact.inside) {
      hits++;
      assert_true(fabs(pipit_convex_gap(a, pipit_along(at, motion, impact.fraction), b).distance) <
                  PIPIT_REACH);
    }
    for (int i = 0; i <= 50 && !impact.inside; i++)
      assert_true(
          pipit_convex_gap(a, pipit_along(at, motion, impact.fraction * i / 50), b).distance >
          -2 * PIPIT_SLOP);
    free(as.items);
    free(bs.items);
  }
  assert_true(hits > 500);
}

static void add_area(thing *it) {
  const pipit_traits traits = {.layers = 1 + pick(3), .mask = pick(4), .listens = pick(4) > 0};
  const pipit_vec at = spot(-ROOM, ROOM);
  add(it, at, traits, any_shape(pick(20) ? 40 : 600), NULL);
}

static void meddle(thing *it) {
  const uint32_t choice = pick(4);
  if (choice == 0) {
    take_out(it);
    step(); /* Its id is not to be used again before that. */
    add_area(it);
  } else if (choice == 1) {
    turn(it, between(0, 7));
  } else {
    changed(it)->x += between(-90, 90);
    changed(it)->velocity_y = pick(4) ? 0 : between(-900, 900);
  }
}

static int check_touches(bool exactly) {
  int count = 0;
  for (const thing *a = things; a < things + COUNT; a++)
    for (const thing *b = things; b < things + COUNT; b++) {
      const bool hears = a != b && collider(a)->traits.listens &&
                         collider(a)->traits.mask & collider(b)->traits.layers;
      const bool touch = hears && gap_between(a, b) < -PIPIT_SLOP;
      if (touch || exactly || !hears) assert_int_equal(told[a->id][b->id], touch);
      count += touch;
    }
  return count;
}

static void check_queries(void) {
  const pipit_filter filter = {pick(4), .areas = true};
  const pipit_vec from = spot(-ROOM, ROOM), way = spot(-ROOM, ROOM);
  pipit_convex piece = pipit_convex_circle(from, pick(2) ? 0 : 30);
  const pipit_pieces pieces = {&piece, 1, 1};
  double first = INFINITY;
  uint32_t overlaps = 0;
  for (const thing *it = things; it < things + COUNT; it++) {
    if (!(collider(it)->traits.layers & filter.mask)) continue;
    overlaps += gap_to(&piece, it) < -PIPIT_SLOP;
    for (uint32_t i = 0; i < collider(it)->own.count; i++) {
      const pipit_convex other = piece_of(it, i);
      pipit_impact impact;
      if (pipit_convex_cast(&piece, PIPIT_NO_VEC, way, &other, PIPIT_SLOP, &impact) &&
          !impact.inside)
        first = fmin(first, impact.fraction);
    }
  }
  assert_int_equal(pipit_space_overlapping(space, &pieces, filter)->count, overlaps);
  pipit_hit hit;
  assert_int_equal(pipit_space_cast(space, &pieces, way, filter, &hit), first <= 1);
  assert_true(first > 1 || fabs(hit.impact.fraction - first) < 1e-4);
}

TEST(touches_and_queries_agree_with_brute_force) {
  begin();
  for (int i = 0; i < COUNT; i++) add_area(&things[i]);
  int touches = 0;
  for (int round = 0; round < 30; round++) {
    for (int i = 0; i < 12; i++) meddle(&things[pick(COUNT)]);
    step();
    check_touches(false); /* It has also been told of what it passed. */
    for (int i = 0; i < 20; i++) check_queries();
    for (int i = 0; i < COUNT; i++)
      if (things[i].fields.velocity_y != 0) changed(&things[i])->velocity_y = 0;
    for (uint32_t ticks = 1 + 40 * pick(2); ticks > 0; ticks--) step();
    touches += check_touches(true);
  }
  assert_true(touches > 1000);
  end();
}

/* A field of boxes and slopes, flipped at random, to be freed after the space. */
static void *add_terrain(thing *it) {
  static const pipit_tile_run run = {1, 2, 2, .box = {TILE, TILE}, .shown = {TILE, TILE}};
  static const pipit_tile_shape slope = {2, PIPIT_TILE_POLYGON, 0, 3};
  static const pipit_point points[] = {{0, 1}, {1, 0}, {1, 1}};
  void *const store = pipit_allocate(pipit_cells_bytes(4));
  pipit_tiles tiles = {.lattice = {PIPIT_ORTHOGONAL, .width = TILE, .height = TILE},
                       .runs = {&run, 1},
                       .shapes = {&slope, 1},
                       .points = {points, 3}};
  assert_true(pipit_cells_open(store, pipit_cells_bytes(4), &tiles.cells));
  for (int32_t i = 0; i < 25 * 25; i++) {
    const uint32_t flips = pick(8) << 29;
    if (pick(25 * 25 * 2) < (uint32_t)i)
      pipit_cells_set(&tiles.cells, (pipit_cell){i % 25, i / 25, flips | (1 + pick(2))});
  }
  add(it, PIPIT_NO_VEC, solid, (pipit_pieces){0}, pipit_terrain_create(&tiles, true, NULL, 0));
  return store;
}

enum { STILL = 20, MOVING = 26, BODIES = 56 };

static bool in_a_wall(const thing *body) {
  for (int i = 0; i < STILL; i++)
    if (!collider(&things[i])->traits.one_way &&
        pipit_pieces_meet(space, &collider(body)->pieces, PIPIT_NO_VEC, collider(&things[i]),
                          -2 * PIPIT_SLOP))
      return true;
  return !(body->fields.x > 0 && body->fields.x < ROOM && body->fields.y > 0 &&
           body->fields.y < ROOM);
}

static void add_body(thing *it) {
  pipit_traits traits = {.layers = 1, .mask = 1, .body = true, .listens = true, .max_slope = 0.87};
  traits.solid = !pick(6);
  traits.up.y = pick(4) ? -1 : 0;
  traits.step_height = pick(4);
  traits.bounciness = pick(4) ? 0 : 0.8;
  do {
    if (it->id) take_out(it);
    const pipit_vec at = spot(20, ROOM - 20);
    add(it, at, traits, any_shape(8), NULL);
  } while (in_a_wall(it));
}

static void *build_room(void) {
  void *const store = add_terrain(&things[0]);
  pipit_pieces walls = {0};
  pipit_pieces_add(&walls, PIPIT_TILE_POLYLINE,
                   (pipit_vec[]){{0, 0}, {ROOM, 0}, {ROOM, ROOM}, {0, ROOM}, {0, 0}}, 5);
  add(&things[1], PIPIT_NO_VEC, solid, walls, NULL);
  for (int i = 2; i < MOVING; i++) {
    const pipit_vec at = spot(0, ROOM);
    pipit_traits traits = solid;
    traits.one_way = !pick(4);
    add(&things[i], at, traits, any_shape(30), NULL);
  }
  for (int i = MOVING; i < BODIES; i++) add_body(&things[i]);
  return store;
}

static void drive(void) {
  for (thing *it = things + STILL; it < things + MOVING; it++) {
    if (!pick(30)) {
      const pipit_vec goal = spot(0, ROOM);
      const double haste = pick(4) ? 1 : 30;
      changed(it)->velocity_x = (goal.x - it->fields.x) * haste;
      it->fields.velocity_y = (goal.y - it->fields.y) * haste;
    }
    if (it->id % 2) turn(it, it->look.rotation + 0.02);
  }
  for (thing *it = things + MOVING; it < things + BODIES; it++) {
    changed(it)->velocity_y += 15;
    if (pick(15)) continue;
    const pipit_vec velocity = pipit_times(spot(-1, 1), pow(10, pick(3) ? 2.5 : between(-2, 12)));
    it->fields.velocity_x = velocity.x;
    it->fields.velocity_y = pick(2) ? velocity.y : 0;
  }
}

TEST(nothing_takes_a_body_into_a_wall) {
  int stood = 0;
  for (long round = rounds(4); round > 0; round--) {
    begin();
    void *const store = build_room();
    for (int tick = 0; tick < 200; tick++) {
      drive();
      step();
      for (const thing *it = things + MOVING; it < things + BODIES; it++) {
        if (in_a_wall(it)) fail_msg("round %ld, tick %d: body %u", round, tick, it->id);
        stood += pipit_space_side(space, it->id, PIPIT_FLOOR, 0) != NULL;
      }
    }
    end();
    free(store);
  }
  assert_true(stood > 1000);
}

/* Of columns, each a solid of its own, whose tops are level or slope by at most 45 degrees. */
static double build_hills(void) {
  pipit_vec from = PIPIT_NO_VEC;
  for (int i = 1; i < COUNT; i++) {
    const double width = i == 1 ? 40 : pick(2) ? TILE : between(0.5, 30);
    const double slope = i == 1 ? 0 : pick(2) ? pick(3) - 1.0 : between(-1, 1);
    const pipit_vec to = {from.x + width, from.y + width * slope};
    pipit_pieces pieces = {0};
    pipit_pieces_add(&pieces, PIPIT_TILE_POLYGON,
                     (pipit_vec[]){from, to, {to.x, to.y + 40}, {from.x, from.y + 40}}, 4);
    add(&things[i], PIPIT_NO_VEC, solid, pieces, NULL);
    from = to;
  }
  return from.x;
}

TEST(a_body_keeps_its_pace_and_its_footing_on_any_hills) {
  for (long round = rounds(20); round > 0; round--) {
    begin();
    const double length = build_hills(), speed = pow(10, between(1.7, 3.3));
    const pipit_traits traits = {.mask = 1, .body = true, .up = {0, -1}, .max_slope = 0.87};
    const pipit_vec corners[] = {
        {-5, round % 2 ? -10 : -17}, {5, round % 2 ? -10 : -17}, {5, 0}, {-5, 0}};
    pipit_pieces pieces = {0};
    pipit_pieces_add(&pieces, round % 3 ? PIPIT_TILE_CAPSULE : PIPIT_TILE_RECTANGLE, corners, 4);
    add(things, (pipit_vec){20, 0}, traits, pieces, NULL);
    step();
    for (int tick = 1; 20 + speed * DT * tick < length; tick++) {
      changed(things)->velocity_x = speed;
      things->fields.velocity_y += 15;
      step();
      if (fabs(things->fields.x - 20 - speed * DT * tick) > 1e-6 ||
          !pipit_space_side(space, things->id, PIPIT_FLOOR, 0))
        fail_msg("round %ld, tick %d: at %f, not %f", round, tick, things->fields.x,
                 20 + speed * DT * tick);
    }
    end();
  }
}

TEST(any_numbers_in_the_fields_are_survived) {
  static const double odd[] = {NAN, INFINITY, -INFINITY, 1e308, -1e30, 9e8, 1e-300, 1e-5, 0, 1, -1};
  begin();
  void *const store = build_room();
  for (int tick = 0; tick < 400; tick++) {
    pipit_world_wake(world, root);
    thing *const it = pick(40) ? &things[pick(BODIES)] : NULL;
    pipit_fields *const f = it ? &it->fields : &root_fields;
    pipit_look *const look = it ? &it->look : &root_look;
    double *const numbers[] = {&f->x,           &f->y,          &f->velocity_x, &f->velocity_y,
                               &look->rotation, &look->scale_x, &look->scale_y};
    const double value = odd[pick(PIPIT_COUNT_OF(odd))];
    *numbers[pick(PIPIT_COUNT_OF(numbers))] = value;
    if (tick % 20 == 0) {
      root_fields = (pipit_fields){0};
      root_look = pipit_plain_look;
    }
    pipit_space_step(space, DT);
    pipit_world_end_tick(world, DT, NULL);
    assert_true(pipit_space_touching(space, 1 + pick(BODIES + 5))->count < BODIES);
  }
  end();
  free(store);
}

RUN_TESTS(T(the_pieces_of_a_polygon_have_its_area),
          T(a_cast_stops_where_small_steps_would_first_overlap),
          T(touches_and_queries_agree_with_brute_force), T(nothing_takes_a_body_into_a_wall),
          T(a_body_keeps_its_pace_and_its_footing_on_any_hills),
          T(any_numbers_in_the_fields_are_survived))
