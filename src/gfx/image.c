#include "gfx/image.h"

#include "gfx/image_check.h"

#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

/* EXIF's orientations 1 to 8: whether to swap the axes, then whether to mirror each stored one. */
static const struct {
  bool swap, mirror_x, mirror_y;
} orientations[] = {{0, 0, 0}, {0, 1, 0}, {0, 1, 1}, {0, 0, 1},
                    {1, 0, 0}, {1, 0, 1}, {1, 1, 1}, {1, 1, 0}};

static pipit_status copy_upright(const pipit_image *stored, int orientation, pipit_image *out) {
  const bool swap = orientations[orientation - 1].swap;
  const pipit_size from = stored->size, to = swap ? (pipit_size){from.height, from.width} : from;
  uint8_t *const pixels = calloc(1, pipit_image_bytes(to));
  if (!pixels) return pipit_fail(PIPIT_ERROR_PLATFORM, "out of memory");
  uint8_t *target = pixels;
  for (int32_t y = 0; y < to.height; y++)
    for (int32_t x = 0; x < to.width; x++, target += 4) {
      int32_t column = swap ? y : x, row = swap ? x : y;
      if (orientations[orientation - 1].mirror_x) column = from.width - 1 - column;
      if (orientations[orientation - 1].mirror_y) row = from.height - 1 - row;
      const uint8_t *const source = stored->pixels + ((size_t)row * from.width + column) * 4;
      if (source[3]) memcpy(target, source, 4);
    }
  *out = (pipit_image){to, pixels};
  return PIPIT_OK;
}

pipit_status pipit_image_decode(const uint8_t *file, size_t length, pipit_image *out) {
  pipit_image_facts facts;
  const pipit_status checked = pipit_image_check(file, length, &facts);
  if (checked != PIPIT_OK) return checked;

  pipit_image stored;
  stored.pixels =
      stbi_load_from_memory(file, (int)length, &stored.size.width, &stored.size.height, NULL, 4);
  if (!stored.pixels) {
    const char *const reason = stbi_failure_reason();
    return pipit_fail(PIPIT_ERROR_FORMAT, "the %s is damaged or of an unsupported kind (%s)",
                      facts.format, reason && *reason ? reason : "bad data");
  }
  const pipit_status status = copy_upright(&stored, facts.orientation, out);
  stbi_image_free(stored.pixels);
  return status;
}

typedef struct {
  uint8_t *bytes;
  size_t length;
} encoding;

/* stb hands over a whole PNG in one call. */
static void keep_encoding(void *context, void *bytes, int length) {
  encoding *const result = context;
  *result = (encoding){malloc((size_t)length), (size_t)length};
  if (result->bytes) memcpy(result->bytes, bytes, result->length);
}

pipit_status pipit_image_encode(const pipit_image *image, uint8_t **file, size_t *length) {
  encoding result = {0};
  stbi_write_png_to_func(keep_encoding, &result, image->size.width, image->size.height, 4,
                         image->pixels, 0);
  if (!result.bytes) return pipit_fail(PIPIT_ERROR_PLATFORM, "out of memory");
  *file = result.bytes;
  *length = result.length;
  return PIPIT_OK;
}

size_t pipit_count_differences(const uint8_t *a, const uint8_t *b, size_t bytes, int tolerance) {
  size_t count = 0;
  for (size_t at = 0; at + 4 <= bytes; at += 4) {
    bool differs = abs(a[at + 3] - b[at + 3]) > tolerance;
    for (size_t i = at; i < at + 3; i++)
      differs |= abs(a[i] * a[at + 3] - b[i] * b[at + 3]) > tolerance * 255;
    count += differs;
  }
  return count;
}
