#include "check.h"
#include "light/casters.h"
#include "light/hull.h"

static float any_number(void) { return (float)pick(12000) / 100 - 10; }
static pipit_point any_point(void) { return (pipit_point){any_number(), any_number()}; }

static bool hull_holds(const pipit_hull *hull, pipit_point point) {
  for (uint32_t i = 0, last = hull->count - 1; i < hull->count; last = i++) {
    const pipit_point side = pipit_toward(hull->corners[last], hull->corners[i]);
    if (pipit_wedge(side, pipit_toward(hull->corners[last], point)) < -0.05F) return false;
  }
  return hull->count > 0;
}

static bool is_outside(pipit_point from, pipit_point to, pipit_point point) {
  return pipit_wedge(pipit_toward(from, to), pipit_toward(from, point)) < 0;
}

TEST(a_shadows_hull_holds_all_that_loses_a_ray) {
  uint32_t shaded = 0, spared = 0;
  for (int round = 0; round < 200000; round++) {
    const pipit_point center = any_point(), from = any_point(), to = any_point();
    const pipit_point point = {(float)pick(100), (float)pick(100)};
    const float radius = (float)pick(20) + 0.1F, angle = (float)pick(628) / 100;
    const pipit_point source = {center.x + radius * cosf(angle), center.y + radius * sinf(angle)};
    pipit_hull hull = pipit_hull_of_light((pipit_size){100, 100}, (pipit_affine){0}, 7);
    pipit_hull_cut_to_shadow(&hull, center, radius, from, to);
    spared += !hull_holds(&hull, point);
    if (!is_outside(from, to, point) || is_outside(from, to, source) ||
        is_outside(source, point, from) == is_outside(source, point, to))
      continue;
    shaded++;
    assert_true(hull_holds(&hull, point));
  }
  assert_true(shaded > 10000 && spared > 150000);
}

/* Tiles 1 to 4 are squares of 8, of which the second has its top left half as a shape. */
static pipit_tiles random_tiles(void *store, size_t length) {
  static const pipit_tile_run run = {1, 4, 4, 0, {0, 0, 8, 8}, {8, 8}, {8, 8}, {8, 8}, {0, 0}};
  static const pipit_tile_shape shape = {2, PIPIT_TILE_POLYGON, 0, 3};
  static const pipit_point points[] = {{0, 0}, {1, 0}, {0, 1}};
  pipit_tiles tiles = {.lattice = {.width = 8, .height = 8, .rows = 12},
                       .runs = {&run, 1},
                       .shapes = {&shape, 1},
                       .points = {points, 3}};
  assert_true(pipit_cells_open(store, length, &tiles.cells));
  for (int32_t i = 0; i < 144; i++)
    pipit_cells_set(&tiles.cells, (pipit_cell){i % 12, i / 12, (1 + pick(4)) | pick(8) << 29});
  return tiles;
}

TEST(merged_edges_enclose_just_the_chosen_tiles) {
  const size_t length = pipit_cells_bytes(1);
  void *const store = pipit_allocate(length);
  pipit_casters casters = {0};
  for (int round = 0; round < 100; round++) {
    const pipit_tiles tiles = random_tiles(store, length);
    pipit_casters_clear(&casters);
    pipit_casters_tiles(&casters, &tiles, (pipit_tile_choice){{(uint32_t[]){3}, 1}, true},
                        (pipit_bounds){0, 0, 96, 96});
    pipit_casters_finish(&casters, (pipit_affine){.a = -1, .d = 1}, (pipit_occlusion){0}, false);
    assert_true(casters.edges.count < 2 * 144);
    for (int32_t i = 0; i < 144; i++) {
      const pipit_cell cell = {i % 12, i / 12, pipit_cells_get(&tiles.cells, i % 12, i / 12)};
      const uint32_t gid = cell.value & PIPIT_GID_MASK;
      pipit_affine place;
      assert_true(pipit_tiles_place(&tiles, cell, &place));
      for (int half = 0; half < 2; half++) {
        const pipit_point at = pipit_affine_apply(place, half ? 0.8F : 0.2F, 0.45F);
        assert_int_equal(
            pipit_caster_holds(&casters, casters.list.items, (pipit_point){-at.x, at.y}),
            gid != 3 && !(gid == 2 && half));
      }
    }
  }
  pipit_casters_release(&casters);
  free(store);
}

RUN_TESTS(T(a_shadows_hull_holds_all_that_loses_a_ray),
          T(merged_edges_enclose_just_the_chosen_tiles))
