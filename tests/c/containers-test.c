#include "base/pool.h"
#include "base/sort.h"
#include "check.h"
#include "world/grid.h"

static void keep(void *object) { (void)object; }

TEST(a_stale_handle_never_resolves_again) {
  pipit_pool pool = {0};
  int object = 0;
  const uint32_t first = pipit_pool_add(&pool, &object);
  assert_ptr_equal(pipit_pool_remove(&pool, first), &object);
  for (int round = 0; round < 10000; round++) { /* More than a slot has generations. */
    const uint32_t handle = pipit_pool_add(&pool, &object);
    assert_ptr_equal(pipit_pool_get(&pool, handle), &object);
    assert_null(pipit_pool_get(&pool, first));
    assert_null(pipit_pool_get(&pool, 0));
    pipit_pool_remove(&pool, handle);
    assert_null(pipit_pool_remove(&pool, handle));
  }
  pipit_pool_clear(&pool, keep);
}

TEST(sorting_is_ordered_and_stable) {
  pipit_ranking list = {0}, scratch = {0};
  for (int round = 0; round < 200; round++) {
    list.count = 0;
    const uint32_t count = pick(300), shift = pick(57);
    for (uint32_t id = 0; id < count; id++)
      PIPIT_PUSH(list, (pipit_ranked){(uint64_t)pick(100) << shift, id});
    pipit_sort(&list, &scratch);
    assert_int_equal(list.count, count);
    for (uint32_t i = 1; i < list.count; i++) {
      const pipit_ranked a = list.items[i - 1], b = list.items[i];
      assert_true(a.key < b.key || (a.key == b.key && a.id < b.id));
    }
  }
  free(list.items);
  free(scratch.items);
}

TEST(float_keys_order_as_floats_do) {
  const float values[] = {-INFINITY, -2, -1e-9F, 0, 1e-9F, 1, 1.5F, INFINITY};
  for (size_t i = 1; i < PIPIT_COUNT_OF(values); i++)
    assert_true(pipit_float_key(values[i - 1]) < pipit_float_key(values[i]));
  assert_true(pipit_float_key(-0.0F) == pipit_float_key(0));
}

static pipit_bounds random_bounds(void) {
  const float oddities[] = {INFINITY, -INFINITY, NAN, 1e30F};
  const float x = (float)pick(4000) - 2000, y = (float)pick(4000) - 2000;
  const uint32_t reach = 1U << pick(19);
  pipit_bounds bounds = {x, y, x + (float)pick(reach), y + (float)pick(reach)};
  if (pick(30) == 0) bounds.left = -oddities[pick(2) * 2];
  if (pick(30) == 0) bounds.bottom = fabsf(oddities[pick(4)]);
  return bounds;
}

TEST(the_grid_agrees_with_brute_force) {
  enum { COUNT = 600 };
  static pipit_bounds boxes[COUNT];
  static bool filed[COUNT];
  pipit_grid grid = {0};
  pipit_ranking found = {0};
  for (int round = 0; round < 4000; round++) {
    const uint32_t id = 1 + pick(COUNT - 1);
    pipit_grid_remove(&grid, id);
    filed[id] = pick(4);
    if (filed[id]) pipit_grid_insert(&grid, id, boxes[id] = random_bounds());

    const pipit_bounds area = random_bounds();
    int hits[COUNT] = {0};
    found.count = 0;
    pipit_grid_query(&grid, area, &found);
    for (uint32_t i = 0; i < found.count; i++) hits[found.items[i].id]++;
    for (uint32_t i = 1; i < COUNT; i++)
      assert_int_equal(hits[i], filed[i] && pipit_bounds_overlap(boxes[i], area));
  }
  free(found.items);
  pipit_grid_clear(&grid);
}

RUN_TESTS(T(a_stale_handle_never_resolves_again), T(sorting_is_ordered_and_stable),
          T(float_keys_order_as_floats_do), T(the_grid_agrees_with_brute_force))
