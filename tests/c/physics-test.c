/* Random rigid bodies and joints: what must hold of sane ones, and that wild ones abort nothing. */
#include "check.h"
#include "collision/collider.h"
#include "physics/dynamics.h"

#include <float.h>

enum { BODIES = 24, JOINTS = 10, WALLS = 4, COUNT = BODIES + JOINTS + WALLS, ROOM = 200 };

#define DT (1.0 / 60)

/* All of a thing that outlives its space. */
typedef struct {
  pipit_fields fields;
  pipit_look look;
  pipit_motion motion;
  pipit_grip grip;
  pipit_matter matter;
  pipit_joint joint;
  uint32_t kind, corners;
  pipit_vec points[8];
  int above, to; /* Earlier things, or -1. */
} thing;

static thing things[COUNT];
static pipit_node nodes[COUNT];
static pipit_fields root_fields;
static pipit_vec gravity;
static pipit_world *world;
static pipit_space *space;

static double between(double low, double high) {
  return low + (high - low) * pick(1 << 20) / 1048576;
}

static long rounds(long usual) {
  const char *const factor = getenv("PIPIT_EFFORT");
  return usual * (factor ? strtol(factor, NULL, 10) : 1);
}

static bool is_joint(int i) { return i >= BODIES && i < BODIES + JOINTS; }

static void describe(int i) {
  thing *const it = &things[i];
  const pipit_collider_id id = (pipit_collider_id)i + 1;
  const pipit_traits traits = {!is_joint(i), !is_joint(i), .solid = !is_joint(i), .listens = true};
  pipit_pieces pieces = {0};
  pipit_pieces_add(&pieces, it->kind, it->points, it->corners);
  pipit_space_describe(space, id, &traits, pieces, NULL);
  pipit_dynamics *const dynamics = pipit_dynamics_of(space, pipit_solve, &gravity);
  if (is_joint(i))
    pipit_dynamics_add_joint(dynamics, id, &it->joint, &it->grip,
                             it->to < 0 ? NULL : &things[it->to].motion);
  else
    pipit_dynamics_add_body(dynamics, id, &it->matter, i < BODIES ? &it->motion : NULL);
}

static void build(void) {
  pipit_node root = 0;
  world = pipit_world_create();
  space = pipit_space_create(world);
  pipit_world_add(world, 0, &root_fields, 0, &root);
  for (int i = 0; i < COUNT; i++) {
    thing *const it = &things[i];
    pipit_world_add(world, it->above < 0 ? root : nodes[it->above], &it->fields, 0, &nodes[i]);
    pipit_world_set_look(world, nodes[i], &it->look, false);
    const pipit_collider_id id = pipit_space_add(space);
    describe(i);
    pipit_space_link(space, id, nodes[i]);
  }
}

static void end(void) {
  pipit_space_destroy(space);
  pipit_world_destroy(world);
}

static void tick(void) {
  pipit_space_step(space, DT);
  pipit_world_end_tick(world, DT, NULL);
}

static void give_box(thing *it, uint32_t kind, double width, double height) {
  const pipit_vec corners[] = {
      {-width, -height}, {width, -height}, {width, height}, {-width, height}};
  memcpy(it->points, corners, sizeof corners);
  it->kind = kind;
  it->corners = 4;
}

static void give_shape(thing *it, double size) {
  static const uint32_t kinds[] = {PIPIT_TILE_RECTANGLE, PIPIT_TILE_ELLIPSE, PIPIT_TILE_CAPSULE};
  const uint32_t kind = kinds[pick(3)];
  give_box(it, kind, size, pick(2) ? size : size * between(0.4, 1));
  if (pick(4)) return;
  it->kind = PIPIT_TILE_POLYGON;
  it->corners = 5 + pick(4);
  for (uint32_t i = 0; i < it->corners; i++)
    it->points[i] =
        pipit_rotated((pipit_vec){size * between(0.5, 1), 0}, 2 * M_PI * i / it->corners);
}

/* Bodies that are apart, within four walls of no thickness; and if JOINED, joints among them. */
static void invent(double speed, bool joined) {
  gravity = (pipit_vec){0, 900};
  for (int i = 0; i < COUNT; i++) {
    thing *const it = &things[i];
    *it = (thing){.look = pipit_plain_look, .matter = {.friction = 0.6}, .above = -1, .to = -1};
    if (i < BODIES) {
      it->fields = (pipit_fields){.x = 25 + i % 6 * 30, .y = 40 + (i - i % 6) * 5};
      it->fields.velocity_x = between(-speed, speed);
      it->fields.velocity_y = between(-speed, speed);
      it->look.rotation = between(0, 7);
      it->matter = (pipit_matter){between(0.2, 1), 0, 0, between(1, 5), 1, 0, 2, 0};
      give_shape(it, between(5, 10));
    } else if (!is_joint(i)) {
      it->fields = (pipit_fields){.x = i & 1 ? 0 : ROOM, .y = i & 1 ? 0 : ROOM};
      it->look.rotation = (i & 2) * M_PI / 4;
      give_box(it, PIPIT_TILE_RECTANGLE, 2 * ROOM, 0);
    } else if (joined) {
      it->above = (int)pick(BODIES + 1) - 1;
      it->to = (int)pick(BODIES + 1) - 1;
      it->joint = (pipit_joint){pick(PIPIT_JOINT_KINDS),
                                pick(2),
                                between(0, 1e5),
                                {NAN, NAN},
                                {40, 0},
                                NAN,
                                100,
                                2,
                                -between(0, 2),
                                between(0, 2),
                                1,
                                pick(2) * 1e4};
    }
  }
}

TEST(no_body_leaves_a_closed_room) {
  for (long round = 0; round < rounds(8); round++) {
    invent(round % 2 ? 200 : 2000, false);
    build();
    for (int ticks = 0; ticks < 60; ticks++) {
      tick();
      for (const thing *it = things; it < things + BODIES; it++)
        if (!(fabs(it->fields.x - ROOM / 2.0) < ROOM / 2.0 &&
              fabs(it->fields.y - ROOM / 2.0) < ROOM / 2.0))
          fail_msg("in round %ld a body got to %g %g", round, it->fields.x, it->fields.y);
    }
    end();
  }
}

static double deepest_overlap(void) {
  double deepest = 0;
  for (uint32_t a = 1; a <= BODIES; a++)
    for (uint32_t b = a + 1; b <= COUNT; b++) {
      const pipit_pieces *const ours = &pipit_collider_get(space, a)->pieces;
      const pipit_pieces *const theirs = &pipit_collider_get(space, b)->pieces;
      for (uint32_t i = 0; i < ours->count * theirs->count; i++)
        deepest = pipit_most(deepest, -pipit_convex_gap(&ours->items[i % ours->count], PIPIT_NO_VEC,
                                                        &theirs->items[i / ours->count])
                                           .distance);
    }
  return deepest;
}

static bool all_asleep(void) {
  for (int i = 0; i < BODIES; i++)
    if (!things[i].motion.seal) return false;
  return true;
}

TEST(heaps_of_any_shapes_settle_with_none_inside_another) {
  long restless = 0;
  for (long round = 0; round < rounds(3); round++) {
    invent(200, false);
    build();
    for (int ticks = 0; ticks < 1000 && !all_asleep(); ticks++) tick();
    restless += !all_asleep(); /* Now and then one body goes on rocking. */
    assert_true(deepest_overlap() < 0.3);
    end();
  }
  assert_true(restless <= rounds(3) / 10);
}

static void rebuild(void) {
  static uint64_t memory[4096];
  const size_t size = pipit_space_remember(space, memory, sizeof memory);
  assert_true(size <= sizeof memory);
  end();
  build();
  pipit_space_recall(space, memory, size);
}

static void play(bool rebuilding) {
  build();
  for (int ticks = 0; ticks < 200; ticks++) {
    if (ticks == 170) things[0].motion.push.whole.y = -1e5;
    tick();
    if (rebuilding && pick(3) == 0) rebuild();
  }
  end();
}

TEST(a_space_that_is_built_anew_goes_on_exactly_as_before) {
  static thing first[COUNT], last[COUNT];
  for (long round = 0; round < rounds(2); round++) {
    invent(200, round % 2);
    memcpy(first, things, sizeof things);
    play(false);
    memcpy(last, things, sizeof things);
    memcpy(things, first, sizeof things);
    play(true);
    for (int i = 0; i < COUNT; i++) {
      assert_memory_equal(&things[i].fields, &last[i].fields, 4 * sizeof(double));
      assert_memory_equal(&things[i].motion, &last[i].motion, sizeof(pipit_motion));
      assert_memory_equal(&things[i].grip, &last[i].grip, sizeof(pipit_grip));
    }
  }
}

static double wild(void) {
  static const double extremes[] = {0,    1,   NAN, INFINITY, DBL_MAX, DBL_TRUE_MIN,
                                    1e-6, 1e5, 1e9, 1e18};
  const double size =
      pick(2) ? extremes[pick(PIPIT_COUNT_OF(extremes))] : pow(10, between(-12, 20));
  return pick(3) ? size : -size;
}

static void spoil(void *doubles, size_t size) {
  const double value = wild();
  memcpy((char *)doubles + pick((uint32_t)(size / sizeof value)) * sizeof value, &value,
         sizeof value);
}

static void spoil_something(void) {
  const int i = (int)pick(COUNT);
  thing *const it = &things[i];
  switch (pick(10)) {
  case 0: spoil(&it->fields, 4 * sizeof(double)); break;
  case 1: spoil(&it->look, 3 * sizeof(double)); break;
  case 2: spoil(&it->motion, offsetof(pipit_motion, footings[4])); break;
  case 3: spoil(&it->grip, sizeof it->grip); break;
  case 4: spoil(&it->matter, sizeof it->matter); break;
  case 5: spoil(&it->joint, sizeof it->joint); break;
  case 6: spoil(it->points, sizeof it->points); break;
  case 7: give_shape(it, wild()); break;
  case 8: it->fields.halted = pick(4) == 0; break;
  default:
    if (pick(4) == 0) spoil(&gravity, sizeof gravity);
  }
  pipit_world_wake(world, nodes[i]);
  describe(i);
}

TEST(no_number_anywhere_aborts_chipmunk_or_comes_out_as_a_nan) {
  long struck = 0;
  for (long round = 0; round < rounds(40); round++) {
    invent(500, true);
    for (int i = 1; i < BODIES; i++)
      if (pick(12) == 0) things[i].above = (int)pick((uint32_t)i);
    for (int i = BODIES; i < BODIES + JOINTS; i++) things[i].joint.strength = INFINITY;
    build();
    for (int ticks = 0; ticks < 25; ticks++) {
      for (int i = 0; i < 6; i++) spoil_something();
      tick();
      for (uint32_t i = 0; i < BODIES; i++) {
        if (!(things[i].motion.impact > 0)) continue;
        struck++;
        assert_true(isfinite(things[i].fields.velocity_x + things[i].motion.spin));
      }
    }
    end();
  }
  assert_true(struck > 1000);
}

RUN_TESTS(T(no_body_leaves_a_closed_room), T(heaps_of_any_shapes_settle_with_none_inside_another),
          T(a_space_that_is_built_anew_goes_on_exactly_as_before),
          T(no_number_anywhere_aborts_chipmunk_or_comes_out_as_a_nan))
