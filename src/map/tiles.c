#include "map/tiles.h"

size_t pipit_tiles_near(const pipit_tiles *tiles, pipit_bounds area,
                        void (*visit)(void *context, pipit_cell cell), void *context) {
  const float reach = tiles->reach;
  const pipit_bounds wider = {area.left - reach, area.top - reach, area.right + reach,
                              area.bottom + reach};
  if (!pipit_bounds_overlap(wider, wider)) return 0;
  return pipit_cells_visit(&tiles->cells, pipit_lattice_range(&tiles->lattice, wider), visit,
                           context);
}

/* How many of the COUNT items of SIZE bytes, each of which begins with an id, are before GID. */
static uint32_t count_before(const void *items, uint32_t count, size_t size, uint32_t gid) {
  uint32_t low = 0;
  for (uint32_t high = count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    if (*(const uint32_t *)((const char *)items + middle * size) < gid)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

#define COUNT_BEFORE(table, gid)                                                                   \
  count_before((table).items, (table).count, sizeof *(table).items, gid)

static const pipit_tile_run *find_run(const pipit_tiles *tiles, uint32_t gid) {
  const uint32_t after = COUNT_BEFORE(tiles->runs, gid + 1);
  const pipit_tile_run *const run = after ? &tiles->runs.items[after - 1] : NULL;
  return run && gid - run->gid < run->count && run->columns ? run : NULL;
}

bool pipit_tiles_place(const pipit_tiles *tiles, pipit_cell cell, pipit_affine *out) {
  const pipit_tile_run *const run = find_run(tiles, cell.value & PIPIT_GID_MASK);
  if (!run) return false;
  const pipit_rect box = pipit_lattice_box(&tiles->lattice, cell.column, cell.row);
  pipit_point middle = {box.x + run->box.x / 2 + run->offset.x,
                        box.y + box.height - run->box.y / 2 + run->offset.y};
  const float flip_x = cell.value & PIPIT_FLIP_X ? -1 : 1;
  const float flip_y = cell.value & PIPIT_FLIP_Y ? -1 : 1;
  pipit_affine m = {.a = flip_x * run->shown.x, .d = flip_y * run->shown.y};
  if (tiles->lattice.orientation == PIPIT_HEXAGONAL) {
    static const pipit_point turns[] = {{1, 0}, {-0.5F, 0.8660254F}, {0.5F, 0.8660254F}, {-1, 0}};
    const pipit_point turn = turns[cell.value / PIPIT_TURN_120 % 4];
    m = (pipit_affine){turn.x * m.a, turn.y * m.a, -turn.y * m.d, turn.x * m.d, 0, 0};
  } else if (cell.value & PIPIT_FLIP_DIAGONAL) {
    m = (pipit_affine){.b = flip_y * run->shown.x, .c = flip_x * run->shown.y};
    const float shift = (run->box.y - run->box.x) / 2; /* It still stands on the corner. */
    middle = (pipit_point){middle.x + shift, middle.y + shift};
  }
  m.tx = middle.x - (m.a + m.c) / 2;
  m.ty = middle.y - (m.b + m.d) / 2;
  *out = m;
  return true;
}

static uint32_t frame_at(const pipit_tiles *tiles, uint32_t gid, uint64_t milliseconds) {
  const pipit_tile_frame *const frames = tiles->frames.items;
  uint32_t at = COUNT_BEFORE(tiles->frames, gid);
  const uint32_t end = COUNT_BEFORE(tiles->frames, gid + 1);
  if (at >= end) return gid;
  const uint32_t length = frames[end - 1].end;
  while (length && at + 1 < end && frames[at].end <= milliseconds % length) at++;
  return frames[at].shown_gid;
}

bool pipit_tiles_picture(const pipit_tiles *tiles, uint32_t value, uint64_t milliseconds,
                         uint32_t *image, pipit_rect *source) {
  const uint32_t gid = frame_at(tiles, value & PIPIT_GID_MASK, milliseconds);
  const pipit_tile_run *const run = find_run(tiles, gid);
  if (!run) return false;
  const uint32_t column = (gid - run->gid) % run->columns, row = (gid - run->gid) / run->columns;
  *image = run->image;
  *source = run->source;
  source->x += (float)column * run->step.x;
  source->y += (float)row * run->step.y;
  return true;
}

const pipit_tile_shape *pipit_tiles_shapes(const pipit_tiles *tiles, uint32_t value,
                                           uint32_t *count) {
  const uint32_t first = COUNT_BEFORE(tiles->shapes, value & PIPIT_GID_MASK);
  const uint32_t end = COUNT_BEFORE(tiles->shapes, (value & PIPIT_GID_MASK) + 1);
  *count = end > first ? end - first : 0;
  return *count ? &tiles->shapes.items[first] : NULL;
}

const pipit_point *pipit_tiles_points(const pipit_tiles *tiles, const pipit_tile_shape *shape) {
  return shape->count && (uint64_t)shape->first + shape->count <= tiles->points.count
             ? &tiles->points.items[shape->first]
             : NULL;
}
