#include "world/grid.h"

#include <stdlib.h>

/* One cell that takes whatever is too large for the other levels. */
#define LAST_LEVEL (PIPIT_GRID_LEVELS - 1)

static double cell_size(uint32_t level) { return (double)(64U << 2 * level); }

static int32_t cell_of(double coordinate, uint32_t level) {
  if (level == LAST_LEVEL) return 0;
  return (int32_t)fmin(fmax(floor(coordinate / cell_size(level)), -1e9), 1e9);
}

static uint32_t *bucket_of(const pipit_grid *grid, uint32_t level, int32_t column, int32_t row) {
  const uint32_t mixed =
      ((uint32_t)column * 0x9E3779B1U + (uint32_t)row * 0x85EBCA77U + level) * 0xC2B2AE3DU;
  return &grid->buckets.items[(mixed ^ mixed >> 16) & (grid->buckets.count - 1)];
}

static void link_item(pipit_grid *grid, uint32_t id) {
  pipit_grid_item *const item = &grid->items.items[id];
  uint32_t *const head = bucket_of(grid, item->level, item->column, item->row);
  item->previous = 0;
  item->next = *head;
  if (*head) grid->items.items[*head].previous = id;
  *head = id;
}

static void double_buckets(pipit_grid *grid) {
  const uint32_t count = grid->buckets.count ? grid->buckets.count * 2 : 64;
  free(grid->buckets.items);
  grid->buckets.items = pipit_allocate(count * sizeof(uint32_t));
  grid->buckets.count = grid->buckets.capacity = count;
  for (uint32_t id = 1; id < grid->items.count; id++)
    if (grid->items.items[id].filed) link_item(grid, id);
}

void pipit_grid_insert(pipit_grid *grid, uint32_t id, pipit_bounds bounds) {
  while (grid->items.count <= id) PIPIT_PUSH(grid->items, (pipit_grid_item){0});
  if (grid->population >= grid->buckets.count) double_buckets(grid);

  const double width = (double)bounds.right - bounds.left;
  const double height = (double)bounds.bottom - bounds.top;
  uint8_t level = 0;
  while (level < LAST_LEVEL && !(width <= cell_size(level) && height <= cell_size(level))) level++;
  grid->items.items[id] = (pipit_grid_item){.bounds = bounds,
                                            .column = cell_of(bounds.left, level),
                                            .row = cell_of(bounds.top, level),
                                            .level = level,
                                            .filed = true};
  link_item(grid, id);
  grid->population++;
  grid->level_population[level]++;
}

void pipit_grid_remove(pipit_grid *grid, uint32_t id) {
  if (id >= grid->items.count || !grid->items.items[id].filed) return;
  pipit_grid_item *const item = &grid->items.items[id];
  if (item->next) grid->items.items[item->next].previous = item->previous;
  if (item->previous)
    grid->items.items[item->previous].next = item->next;
  else
    *bucket_of(grid, item->level, item->column, item->row) = item->next;
  item->filed = false;
  grid->population--;
  grid->level_population[item->level]--;
}

static void query_cell(const pipit_grid *grid, uint32_t level, int32_t column, int32_t row,
                       pipit_bounds area, pipit_ranking *found) {
  for (uint32_t id = *bucket_of(grid, level, column, row); id; id = grid->items.items[id].next) {
    const pipit_grid_item *const item = &grid->items.items[id];
    if (item->level == level && item->column == column && item->row == row &&
        pipit_bounds_overlap(item->bounds, area))
      PIPIT_PUSH(*found, (pipit_ranked){.id = id});
  }
}

static void query_every_item(const pipit_grid *grid, uint32_t level, pipit_bounds area,
                             pipit_ranking *found) {
  for (uint32_t id = 1; id < grid->items.count; id++) {
    const pipit_grid_item *const item = &grid->items.items[id];
    if (item->filed && item->level == level && pipit_bounds_overlap(item->bounds, area))
      PIPIT_PUSH(*found, (pipit_ranked){.id = id});
  }
}

void pipit_grid_query(const pipit_grid *grid, pipit_bounds area, pipit_ranking *found) {
  for (uint32_t level = 0; level < PIPIT_GRID_LEVELS; level++) {
    if (!grid->level_population[level]) continue;
    /* A box reaches at most one cell past its own. */
    const int32_t left = cell_of(area.left - cell_size(level), level);
    const int32_t top = cell_of(area.top - cell_size(level), level);
    const int32_t right = cell_of(area.right, level), bottom = cell_of(area.bottom, level);
    if ((right - left + 1.0) * (bottom - top + 1.0) > grid->items.count) {
      query_every_item(grid, level, area, found); /* Zoomed far out. */
      continue;
    }
    for (int32_t row = top; row <= bottom && left <= right; row++)
      for (int32_t column = left; column <= right; column++)
        query_cell(grid, level, column, row, area, found);
  }
}

void pipit_grid_clear(pipit_grid *grid) {
  free(grid->items.items);
  free(grid->buckets.items);
  *grid = (pipit_grid){0};
}
