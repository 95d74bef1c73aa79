/* Random changes to a world, checked against a plain model of its tree, through real OpenGL. */
#include "check.h"
#include "platform/window.h"
#include "world/world.h"

#include <stdlib.h>

enum { COUNT = 300, SIDE = 32 };

typedef struct {
  pipit_fields fields;
  pipit_look look;
  pipit_node id; /* Zero while it is not in the world. */
  int parent;
  uint32_t joined;
} model_node;

static model_node model[COUNT];
static pipit_window *window;
static pipit_gfx *gfx;
static pipit_world *world;
static pipit_texture white;

/* Were Mesa unloaded, all that its globals hold would look like our leaks. */
__attribute__((visibility("default"))) int dlclose(void *library) {
  (void)library;
  return 0;
}

static const pipit_hooks both_hooks = PIPIT_HOOK_UPDATE | PIPIT_HOOK_DRAW;

static void add(int index, int parent, pipit_hooks hooks) {
  static uint32_t joined;
  model[index] = (model_node){.look = pipit_plain_look, .parent = parent, .joined = ++joined};
  assert_int_equal(pipit_world_add(world, parent < 0 ? 0 : model[parent].id, &model[index].fields,
                                   hooks, &model[index].id),
                   PIPIT_OK);
}

static int start(void **state) {
  (void)state;
  const pipit_window_config config = {.title = "test", .size = {SIDE, SIDE}, .headless = true};
  uint8_t pixel[] = {255, 255, 255, 255};
  white = (pipit_texture){0};
  if (pipit_window_create(&config, &window) || pipit_gfx_create(pipit_window_gl_function, &gfx) ||
      pipit_texture_upload(&gfx->textures, &(pipit_image){{1, 1}, pixel}, false, &white))
    return -1;
  memset(model, 0, sizeof model);
  world = pipit_world_create();
  add(0, -1, both_hooks);
  return 0;
}

static int stop(void **state) {
  (void)state;
  pipit_world_destroy(world);
  pipit_gfx_destroy(gfx);
  pipit_window_destroy(window);
  return 0;
}

static pipit_fields *touch(int index) {
  if (!model[index].fields.alert) pipit_world_wake(world, model[index].id);
  model[index].fields.alert = (uint8_t)(1 + pick(3));
  return &model[index].fields;
}

static void begin_draw(void) {
  const pipit_size size = {SIDE, SIDE};
  assert_int_equal(pipit_gfx_begin_frame(gfx, size, size, (pipit_color){0}), PIPIT_OK);
  pipit_gfx_begin_view(gfx, &(pipit_view){.area = {0, 0, SIDE, SIDE}, .to_screen = PIPIT_IDENTITY});
  pipit_world_begin_draw(world, gfx, 1);
}

static int next_child(int parent, uint32_t after) {
  int best = -1;
  for (int i = 0; i < COUNT; i++)
    if (model[i].id && model[i].parent == parent && model[i].joined > after &&
        (best < 0 || model[i].joined < model[best].joined))
      best = i;
  return best;
}

static uint32_t list_in_tree_order(int *order) {
  uint32_t count = 0;
  for (int node = 0; node >= 0;) {
    order[count++] = node;
    int next = next_child(node, 0);
    for (; next < 0 && node > 0; node = model[node].parent)
      next = next_child(model[node].parent, model[node].joined);
    node = next;
  }
  return count;
}

typedef struct {
  double x, z;
  uint8_t flags;
} totals;

static totals summed(int index) {
  totals sum = {0};
  for (; index >= 0; index = model[index].parent) {
    sum.x += model[index].fields.x;
    sum.z += model[index].look.z;
    sum.flags |= model[index].fields.flags;
  }
  return sum;
}

static void change_something(void) {
  const int index = (int)pick(COUNT), other = (int)pick(pick(2) ? COUNT : 8);
  if (!model[index].id) {
    if (model[other].id) add(index, other, both_hooks);
  } else if (pick(3) == 0 && index > 0 && next_child(index, 0) < 0) {
    assert_int_equal(pipit_world_remove(world, model[index].id), PIPIT_OK);
    model[index].id = 0;
  } else {
    pipit_fields *const fields = touch(index);
    fields->x = pick(10);
    model[index].look.z = pick(3) - 1.0;
    pipit_world_set_look(world, model[index].id, &model[index].look, false);
    fields->flags = pick(12) ? 0 : PIPIT_NODE_HIDDEN;
  }
}

static void assert_drawn_in_order(const int *order, uint32_t count) {
  begin_draw();
  for (int z = -20; z <= 20; z++)
    for (uint32_t i = 0; i < count; i++) {
      const totals sum = summed(order[i]);
      if (sum.z != z || sum.flags & PIPIT_NODE_HIDDEN) continue;
      assert_int_equal(pipit_world_continue_draw(world, gfx), model[order[i]].id);
      assert_float_equal(pipit_gfx_pen(gfx)->transform.tx, sum.x, 0);
    }
  assert_int_equal(pipit_world_continue_draw(world, gfx), 0);
}

TEST(order_and_placement_survive_any_changes) {
  for (int round = 0; round < 400; round++) {
    for (uint32_t changes = pick(30); changes > 0; changes--) change_something();
    for (uint32_t ticks = pick(4); ticks > 0; ticks--)
      pipit_world_end_tick(world, 1, &gfx->textures);
    int order[COUNT];
    const uint32_t count = list_in_tree_order(order);
    uint64_t version = 0;
    const pipit_ranking *const updaters = pipit_world_updaters(world, &version);
    assert_int_equal(updaters->count, count);
    for (uint32_t i = 0; i < count; i++)
      assert_int_equal(updaters->items[i].id, model[order[i]].id);
    assert_drawn_in_order(order, count);
  }
}

TEST(order_survives_running_out_of_labels) {
  for (int i = 1; i < COUNT; i++) add(i, i % 2 ? (i > 1 ? i - 2 : 0) : 0, both_hooks);
  int order[COUNT];
  assert_drawn_in_order(order, list_in_tree_order(order));
}

TEST(any_bits_in_the_fields_are_harmless) {
  for (int i = 1; i < COUNT; i++) add(i, (int)pick((uint32_t)i), 0);
  for (int round = 0; round < 100; round++) {
    for (int i = 0; i < COUNT; i++) {
      uint8_t *const bytes = (uint8_t *)&model[i].fields;
      pipit_world_wake(world, model[i].id);
      model[i].fields.texture = white;
      bytes[pick(sizeof(pipit_fields))] = pick(2) ? 255 : (uint8_t)pick(256);
      model[i].fields.alert = (uint8_t)pick(2);
      ((uint8_t *)&model[i].look)[pick(sizeof(pipit_look))] = (uint8_t)pick(256);
      if (i % 2) pipit_world_set_look(world, model[i].id, &model[i].look, false);
    }
    pipit_world_end_tick(world, 1, &gfx->textures);
    begin_draw();
    int hooks = 0;
    while (pipit_world_continue_draw(world, gfx)) hooks++;
    assert_in_range(hooks, 0, 1);
  }
}

TEST(misuse_is_an_error) {
  pipit_node node = 0;
  add(1, 0, 0);
  assert_int_equal(pipit_world_add(world, 0, &model[2].fields, 0, &node), PIPIT_ERROR_ARGUMENT);
  assert_int_equal(pipit_world_add(world, 99, &model[2].fields, 0, &node), PIPIT_ERROR_ARGUMENT);
  assert_int_equal(pipit_world_remove(world, model[0].id), PIPIT_ERROR_ARGUMENT);
  assert_int_equal(pipit_world_remove(world, model[1].id), PIPIT_OK);
  assert_int_equal(pipit_world_remove(world, model[1].id), PIPIT_ERROR_ARGUMENT);
  assert_int_equal(pipit_world_wake(world, 0), PIPIT_ERROR_ARGUMENT);
}

TEST(quads_stay_whole_all_round_the_ring) {
  static uint8_t pixels[SIDE * SIDE * 4];
  const int quads = PIPIT_BATCH_QUADS * (PIPIT_RING_SEGMENTS + 2);
  begin_draw();
  for (int i = 0; i < quads; i++) {
    const int column = i / (quads / SIDE);
    const float height = i % (quads / SIDE) == 7 ? SIDE : 0;
    pipit_gfx_fill_rect(gfx, (pipit_rect){(float)column, 0, 1, height}, PIPIT_WHITE);
  }
  pipit_batch_flush(&gfx->batch);
  pipit_canvas_read(pipit_texture_get(&gfx->textures, gfx->frame.texture), pixels);
  for (size_t i = 0; i < sizeof pixels; i++) assert_int_equal(pixels[i], 255);
  assert_int_equal(gfx->batch.draw_calls, PIPIT_RING_SEGMENTS + 2);
}

/* So many that they fill more than a segment, and only the last few lie on the lower rows. */
TEST(a_crowd_is_sent_as_its_origins_alone) {
  enum { CROWD = PIPIT_SEGMENT_BYTES / sizeof(pipit_point) + SIDE * SIDE / 2 };
  static pipit_fields crowd[CROWD];
  static uint8_t pixels[SIDE * SIDE * 4];
  for (int i = 0; i < CROWD; i++) {
    const int pixel = i < CROWD - SIDE * SIDE ? 0 : i - (CROWD - SIDE * SIDE);
    const div_t at = div(pixel, SIDE);
    crowd[i] = (pipit_fields){.x = at.rem, .y = at.quot, .texture = white};
    assert_int_equal(pipit_world_add(world, model[0].id, &crowd[i], 0, &(pipit_node){0}), PIPIT_OK);
  }
  begin_draw();
  while (pipit_world_continue_draw(world, gfx)) continue;
  pipit_batch_flush(&gfx->batch);
  pipit_canvas_read(pipit_texture_get(&gfx->textures, gfx->frame.texture), pixels);
  for (size_t i = 0; i < sizeof pixels; i++) assert_int_equal(pixels[i], 255);
  assert_int_equal(gfx->batch.draw_calls, 2);
  assert_int_equal(gfx->batch.ring.bytes_sent,
                   CROWD * sizeof(pipit_point) + 2 * sizeof(pipit_quad));
}

#define F(name) cmocka_unit_test_setup_teardown(name, start, stop)

RUN_TESTS(F(order_and_placement_survive_any_changes), F(order_survives_running_out_of_labels),
          F(any_bits_in_the_fields_are_harmless), F(misuse_is_an_error),
          F(quads_stay_whole_all_round_the_ring), F(a_crowd_is_sent_as_its_origins_alone))
