#include "map/cells.h"

#define SIDE PIPIT_CHUNK_SIDE

typedef struct pipit_chunk_entry {
  int32_t x, y; /* In chunks. */
  uint32_t index;
} entry;

static const size_t bytes_per_chunk = sizeof(entry) + sizeof(uint32_t[SIDE][SIDE]);

size_t pipit_cells_bytes(uint32_t capacity) {
  return sizeof(uint32_t) + capacity * bytes_per_chunk;
}

bool pipit_cells_open(void *store, size_t length, pipit_cells *out) {
  const size_t capacity = length / bytes_per_chunk;
  if (capacity > PIPIT_MAX_CHUNKS || length != pipit_cells_bytes((uint32_t)capacity) ||
      (uintptr_t)store % _Alignof(uint32_t))
    return false;
  uint32_t *const count = store;
  entry *const directory = (entry *)(count + 1);
  *out = (pipit_cells){count, (uint32_t)capacity, directory, (void *)(directory + capacity)};
  return *count <= capacity;
}

void pipit_cells_copy(const pipit_cells *from, const pipit_cells *to) {
  *to->count = *from->count;
  memcpy(to->directory, from->directory, *from->count * sizeof *to->directory);
  memcpy(to->chunks, from->chunks, *from->count * sizeof *to->chunks);
}

uint32_t pipit_cells_next_capacity(const pipit_cells *cells) {
  const uint32_t doubled = cells->capacity ? cells->capacity * 2 : 1;
  if (cells->capacity == PIPIT_MAX_CHUNKS) return 0;
  return doubled < PIPIT_MAX_CHUNKS ? doubled : PIPIT_MAX_CHUNKS;
}

static int32_t within_chunk(int32_t position) { return (int32_t)((uint32_t)position % SIDE); }
static int32_t chunk_of(int32_t position) { return (position - within_chunk(position)) / SIDE; }

/* The first place in the directory, from LOW on, that is not before the chunk at X and Y. */
static uint32_t seek(const pipit_cells *cells, uint32_t low, int32_t x, int32_t y) {
  for (uint32_t high = *cells->count; low < high;) {
    const uint32_t middle = low + (high - low) / 2;
    const entry *const at = &cells->directory[middle];
    if (at->y < y || (at->y == y && at->x < x))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static uint32_t *find(const pipit_cells *cells, int32_t column, int32_t row) {
  const int32_t x = chunk_of(column), y = chunk_of(row);
  const uint32_t place = seek(cells, 0, x, y);
  const entry *const at = &cells->directory[place];
  return place < *cells->count && at->x == x && at->y == y && at->index < *cells->count
             ? &cells->chunks[at->index][within_chunk(row)][within_chunk(column)]
             : NULL;
}

uint32_t pipit_cells_get(const pipit_cells *cells, int32_t column, int32_t row) {
  const uint32_t *const value = find(cells, column, row);
  return value ? *value : 0;
}

bool pipit_cells_set(const pipit_cells *cells, pipit_cell cell) {
  uint32_t *const value = find(cells, cell.column, cell.row);
  if (value) *value = cell.value;
  if (value || !cell.value) return true;
  const uint32_t count = *cells->count;
  if (count == cells->capacity) return false;
  const entry fresh = {chunk_of(cell.column), chunk_of(cell.row), count};
  const uint32_t place = seek(cells, 0, fresh.x, fresh.y);
  memmove(&cells->directory[place + 1], &cells->directory[place], (count - place) * sizeof fresh);
  cells->directory[place] = fresh;
  cells->chunks[count][within_chunk(cell.row)][within_chunk(cell.column)] = cell.value;
  ++*cells->count;
  return true;
}

static int32_t clamp_to_chunk(int32_t position, int32_t chunk) {
  return chunk_of(position) < chunk   ? 0
         : chunk_of(position) > chunk ? SIDE - 1
                                      : within_chunk(position);
}

static size_t visit_chunk(const pipit_cells *cells, entry at, pipit_cell_range range,
                          void (*visit)(void *context, pipit_cell cell), void *context) {
  size_t seen = 0;
  const int32_t left = clamp_to_chunk(range.left, at.x), right = clamp_to_chunk(range.right, at.x);
  for (int32_t y = clamp_to_chunk(range.top, at.y); y <= clamp_to_chunk(range.bottom, at.y); y++)
    for (int32_t x = left; x <= right; x++, seen++) {
      const uint32_t value = cells->chunks[at.index][y][x];
      if (value) visit(context, (pipit_cell){at.x * SIDE + x, at.y * SIDE + y, value});
    }
  return seen;
}

size_t pipit_cells_visit(const pipit_cells *cells, pipit_cell_range range,
                         void (*visit)(void *context, pipit_cell cell), void *context) {
  const int32_t left = chunk_of(range.left), right = chunk_of(range.right);
  const int32_t top = chunk_of(range.top), bottom = chunk_of(range.bottom);
  size_t seen = 0;
  for (uint32_t place = seek(cells, 0, left, top); place < *cells->count;) {
    const entry at = cells->directory[place++];
    if (at.y < top || at.y > bottom || at.index >= *cells->count) break;
    if (at.x < left || at.x > right)
      place = seek(cells, place, left, at.y + (at.x > right));
    else
      seen += visit_chunk(cells, at, range, visit, context);
  }
  return seen;
}
