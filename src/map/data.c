#include "map/data.h"

#include "format/inflate.h"
#include "format/number.h"
#include "map/cells.h"

#include <inttypes.h>
#include <stdlib.h>

#define WHITE_SPACE " \t\r\n"

static int sextet(char letter) {
  if (letter >= 'A' && letter <= 'Z') return letter - 'A';
  if (letter >= 'a' && letter <= 'z') return letter - 'a' + 26;
  if (letter >= '0' && letter <= '9') return letter - '0' + 52;
  return letter == '+' ? 62 : letter == '/' ? 63 : -1;
}

pipit_status pipit_read_base64(const pipit_element *data, pipit_arena *arena, pipit_block *out) {
  uint8_t *const bytes = pipit_arena_allocate(arena, strlen(data->text) / 4 * 3 + 2);
  *out = (pipit_block){bytes, 0};
  uint32_t bits = 0, held = 0;
  for (const char *at = data->text; *at; at++) {
    const int value = sextet(*at);
    if (value < 0 && strchr("=" WHITE_SPACE, *at)) continue;
    if (value < 0) return pipit_fail_at(data->line, "\"%.12s\" is not base64", at);
    bits = (bits & 255) << 6 | (uint32_t)value;
    held += 6;
    if (held >= 8) bytes[out->length++] = (uint8_t)(bits >> (held -= 8));
  }
  return PIPIT_OK;
}

/* A rectangle of cells that is being read: a whole layer, or one chunk of an infinite one. */
typedef struct {
  const pipit_element *element;
  int64_t x, y, width, height;
  uint32_t *values;
  size_t count;
} patch;

static pipit_status check_count(const patch *p, size_t found) {
  if (found == p->count) return PIPIT_OK;
  return pipit_fail_at(p->element->line, "there are %zu tiles, not %" PRId64 " by %" PRId64, found,
                       p->width, p->height);
}

static pipit_status read_tile_elements(const patch *p) {
  size_t found = 0;
  PIPIT_EACH_CHILD(tile, p->element, "tile") {
    const char *const text = pipit_element_get(tile, "gid", "0");
    int64_t value;
    if (!pipit_parse_integer(text, 0, UINT32_MAX, &value))
      return pipit_fail_at(tile->line, "\"%.20s\" is not a tile id", text);
    if (found++ < p->count) p->values[found - 1] = (uint32_t)value;
  }
  return found ? check_count(p, found) : PIPIT_OK;
}

static pipit_status read_csv(const patch *p) {
  size_t found = 0;
  for (const char *at = p->element->text; *(at += strspn(at, "," WHITE_SPACE));) {
    const char *const start = at;
    uint64_t value = 0;
    while (*at >= '0' && *at <= '9' && value <= UINT32_MAX) value = value * 10 + (*at++ - '0');
    if (value > UINT32_MAX || !strchr("," WHITE_SPACE, *at)) {
      const size_t length = strcspn(start, "," WHITE_SPACE);
      return pipit_fail_at(p->element->line, "\"%.*s\" is not a tile id",
                           length < 20 ? (int)length : 20, start);
    }
    if (found++ < p->count) p->values[found - 1] = (uint32_t)value;
  }
  return check_count(p, found);
}

static pipit_status unpack(const patch *p, const char *compression, pipit_block packed) {
  if (!*compression) {
    if (packed.length == p->count * 4) memcpy(p->values, packed.bytes, packed.length);
    return packed.length % 4 ? pipit_fail_at(p->element->line, "the data ends inside a tile id")
                             : check_count(p, packed.length / 4);
  }
  const bool zstd = strcmp(compression, "zstd") == 0;
  if (!zstd && strcmp(compression, "zlib") != 0 && strcmp(compression, "gzip") != 0)
    return pipit_fail_at(p->element->line, "the compression \"%.20s\" is not zlib, gzip or zstd",
                         compression);
  return pipit_inflate(zstd ? PIPIT_ZSTD : PIPIT_ZLIB, packed.bytes, packed.length,
                       (uint8_t *)p->values, p->count * 4) == PIPIT_OK
             ? PIPIT_OK
             : pipit_fail_at(p->element->line, "%s", pipit_last_error());
}

static pipit_status read_binary(const patch *p, const char *compression) {
  pipit_arena scratch = {0};
  pipit_block packed;
  pipit_status status = pipit_read_base64(p->element, &scratch, &packed);
  if (status == PIPIT_OK) status = unpack(p, compression, packed);
  pipit_arena_free(&scratch);
  for (size_t i = 0; status == PIPIT_OK && i < p->count; i++) {
    const uint8_t *const b = (const uint8_t *)&p->values[i];
    p->values[i] = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
  }
  return status;
}

static pipit_status decode(const patch *p, const pipit_element *data) {
  const char *const encoding = pipit_element_get(data, "encoding", "");
  if (!*encoding) return read_tile_elements(p);
  if (strcmp(encoding, "csv") == 0) return read_csv(p);
  if (strcmp(encoding, "base64") == 0)
    return read_binary(p, pipit_element_get(data, "compression", ""));
  return pipit_fail_at(data->line, "the encoding \"%.20s\" is not csv or base64", encoding);
}

/* Makes *CELLS, which is a block of calloc's or zeroed, a store of CAPACITY with the same tiles. */
static void resize(pipit_cells *cells, uint32_t capacity) {
  pipit_cells larger;
  pipit_cells_open(pipit_allocate(pipit_cells_bytes(capacity)), pipit_cells_bytes(capacity),
                   &larger);
  if (cells->count) pipit_cells_copy(cells, &larger);
  free(cells->count);
  *cells = larger;
}

static pipit_status store_patch(const patch *p, pipit_cells *cells) {
  for (size_t i = 0; i < p->count; i++) {
    if (!(p->values[i] & PIPIT_GID_MASK)) continue;
    const pipit_cell cell = {(int32_t)(p->x + (int64_t)i % p->width),
                             (int32_t)(p->y + (int64_t)i / p->width), p->values[i]};
    while (!pipit_cells_set(cells, cell)) {
      if (!pipit_cells_next_capacity(cells))
        return pipit_fail_at(p->element->line,
                             "the tiles lie in more than %d chunks of %d by %d cells",
                             PIPIT_MAX_CHUNKS, PIPIT_CHUNK_SIDE, PIPIT_CHUNK_SIDE);
      resize(cells, pipit_cells_next_capacity(cells));
    }
  }
  return PIPIT_OK;
}

static bool read_position(const pipit_element *element, const char *name, int64_t least,
                          int64_t *out) {
  return pipit_parse_integer(pipit_element_get(element, name, "0"), least, PIPIT_MAX_CELL, out);
}

/* AREA has the place and size of the tiles in ELEMENT, which is DATA or one of its chunks. */
static pipit_status read_patch(const pipit_element *area, const pipit_element *element,
                               const pipit_element *data, uint64_t *total, pipit_cells *cells) {
  patch p = {.element = element};
  if (!read_position(area, "x", -PIPIT_MAX_CELL, &p.x) ||
      !read_position(area, "y", -PIPIT_MAX_CELL, &p.y) ||
      !read_position(area, "width", 0, &p.width) || !read_position(area, "height", 0, &p.height) ||
      p.x + p.width > PIPIT_MAX_CELL || p.y + p.height > PIPIT_MAX_CELL)
    return pipit_fail_at(area->line, "x, y, width and height must be whole, and stay within %d",
                         PIPIT_MAX_CELL);
  p.count = (size_t)(p.width * p.height);
  const uint64_t before = *total;
  if (before + p.count > PIPIT_MAX_MAP_CELLS)
    return pipit_fail_at(area->line, "the map's layers have more than %d cells in all",
                         PIPIT_MAX_MAP_CELLS);
  p.values = calloc(p.count + 1, sizeof *p.values);
  if (!p.values) return pipit_fail(PIPIT_ERROR_PLATFORM, "out of memory");
  const uint32_t chunks = *cells->count;
  pipit_status status = decode(&p, data);
  if (status == PIPIT_OK) status = store_patch(&p, cells);
  free(p.values);
  /* A thin or tiny patch takes more memory than it has cells. */
  const uint64_t stored = (uint64_t)(*cells->count - chunks) * PIPIT_CHUNK_SIDE * PIPIT_CHUNK_SIDE;
  *total = before + (stored > p.count ? stored : p.count);
  return status;
}

static bool is_blank(const pipit_element *data) {
  return !data || (!data->first && !data->text[strspn(data->text, WHITE_SPACE)]);
}

pipit_status pipit_read_layer_data(const pipit_element *layer, pipit_arena *arena, uint64_t *total,
                                   pipit_block *store) {
  const pipit_element *const data = pipit_element_child(layer, "data");
  pipit_cells cells = {0};
  resize(&cells, 0);
  pipit_status status = PIPIT_OK;
  if (!is_blank(data) && !pipit_element_child(data, "chunk"))
    status = read_patch(layer, data, data, total, &cells);
  PIPIT_EACH_CHILD(chunk, data, "chunk") {
    if (status == PIPIT_OK) status = read_patch(chunk, chunk, data, total, &cells);
  }
  if (status == PIPIT_OK) {
    store->length = pipit_cells_bytes(*cells.count);
    store->bytes = pipit_arena_allocate(arena, store->length);
    pipit_cells tight;
    pipit_cells_open(store->bytes, store->length, &tight);
    pipit_cells_copy(&cells, &tight);
  }
  free(cells.count);
  return status;
}
