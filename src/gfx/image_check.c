#include "gfx/image_check.h"

#include "base/array.h"

#include <stdlib.h>

/* Reads past the end give zero, so a walk needs to check only where it stops. */
typedef struct {
  const uint8_t *bytes;
  size_t length;
} span;

static uint32_t byte_at(span file, size_t at) { return at < file.length ? file.bytes[at] : 0; }

static uint32_t number_at(span file, size_t at, size_t width, bool big_endian) {
  uint32_t value = 0;
  for (size_t i = 0; i < width; i++)
    value = value << 8 | byte_at(file, at + (big_endian ? i : width - 1 - i));
  return value;
}

static uint32_t big(span file, size_t at, size_t width) { return number_at(file, at, width, true); }

static uint32_t little(span file, size_t at, size_t width) {
  return number_at(file, at, width, false);
}

static bool has_text(span file, size_t at, const char *text) {
  return at + strlen(text) <= file.length && memcmp(file.bytes + at, text, strlen(text)) == 0;
}

typedef struct {
  int64_t width, height;
  int orientation;
  bool whole;
  const char *refusal; /* Why this kind of file cannot be read, or null. */
} survey;

static survey survey_png(span file) {
  survey found = {.width = big(file, 16, 4), .height = big(file, 20, 4)};
  for (size_t at = 8; at + 12 <= file.length && !found.whole; at += 12 + (size_t)big(file, at, 4))
    found.whole = has_text(file, at + 4, "IEND");
  if (found.whole && !has_text(file, 12, "IHDR")) found.refusal = "it does not start with a header";
  return found;
}

static int exif_orientation(span tiff) {
  const bool big_endian = has_text(tiff, 0, "MM");
  const size_t directory = number_at(tiff, 4, 4, big_endian);
  const size_t count = number_at(tiff, directory, 2, big_endian);
  for (size_t i = 0, at = directory + 2; i < count && at < tiff.length; i++, at += 12)
    if (number_at(tiff, at, 2, big_endian) == 0x0112)
      return (int)number_at(tiff, at + 8, 2, big_endian);
  return 0;
}

/* stb_image aborts, or overruns its buffers, on a Huffman table that is missing or has more than
   255 codes.  TABLES has a bit for each that is known: 0 to 15 for DC, and 16 to 31 for AC. */
static bool add_huffman_tables(span file, size_t at, size_t end, uint32_t *tables) {
  while (at < end) {
    size_t codes = 0;
    for (size_t bits = 1; bits <= 16; bits++) codes += byte_at(file, at + bits);
    if (codes > 255) return false;
    *tables |= 1U << (byte_at(file, at) & 31);
    at += 17 + codes;
  }
  return true;
}

static uint32_t tables_of_scan(span file, size_t at, bool progressive) {
  const size_t end = at + 1 + 2 * (size_t)byte_at(file, at);
  const bool starts_at_dc = byte_at(file, end) == 0, refines = byte_at(file, end + 2) >> 4;
  uint32_t tables = 0;
  for (size_t choice = at + 2; choice < end; choice += 2) {
    if (starts_at_dc && !refines) tables |= 1U << (byte_at(file, choice) >> 4);
    if (!starts_at_dc || !progressive) tables |= 1U << (16 + (byte_at(file, choice) & 15));
  }
  return tables;
}

static survey survey_jpeg(span file) {
  survey found = {0};
  bool scanned = false, progressive = false;
  uint32_t tables = 0;
  for (size_t at = 2; at + 1 < file.length && !found.whole;) {
    const uint32_t marker = byte_at(file, at + 1);
    if (byte_at(file, at) != 0xFF || marker == 0 || marker == 0xFF || (marker & 0xF8) == 0xD0) {
      at++; /* Coded data, padding or a restart marker. */
      continue;
    }
    const size_t next = at + 2 + big(file, at + 2, 2);
    found.whole = marker == 0xD9;
    scanned |= marker == 0xDA;
    if (marker == 0xE1 && !found.orientation && has_text(file, at + 4, "Exif") && next > at + 10 &&
        next <= file.length)
      found.orientation = exif_orientation((span){file.bytes + at + 10, next - at - 10});
    if ((marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xCC && !found.width) {
      found.height = big(file, at + 5, 2);
      found.width = big(file, at + 7, 2);
      progressive = marker == 0xC2;
      if (marker > 0xC2) found.refusal = "lossless and arithmetic coding are not supported";
    }
    if (marker == 0xC4 && !add_huffman_tables(file, at + 4, next, &tables))
      found.refusal = "a Huffman table is damaged";
    if (marker == 0xDA && next <= file.length && !found.refusal &&
        (tables_of_scan(file, at + 4, progressive) & ~tables))
      found.refusal = "a Huffman table is missing";
    at = next;
  }
  if (found.whole && !scanned) found.refusal = "it holds no picture";
  return found;
}

static size_t gif_palette_bytes(uint32_t flags) { return flags & 0x80 ? 6U << (flags & 7) : 0; }

static size_t skip_gif_blocks(span file, size_t at) {
  while (byte_at(file, at)) at += 1 + byte_at(file, at);
  return at + 1;
}

static survey survey_gif(span file) {
  survey found = {.width = little(file, 6, 2), .height = little(file, 8, 2)};
  size_t at = 13 + gif_palette_bytes(byte_at(file, 10));
  while (byte_at(file, at) == '!') at = skip_gif_blocks(file, at + 2);
  at = skip_gif_blocks(file, at + 11 + gif_palette_bytes(byte_at(file, at + 9)));
  found.whole = at <= file.length;
  return found;
}

static survey survey_bmp(span file) {
  const uint32_t header = little(file, 14, 4);
  const bool ancient = header == 12;
  survey found = {
      .width = ancient ? little(file, 18, 2) : little(file, 18, 4),
      .height = ancient ? little(file, 20, 2) : llabs((int32_t)little(file, 22, 4)),
  };
  if (file.length < 14 + (ancient ? 12 : 40)) return found;
  const uint32_t compression = ancient ? 0 : little(file, 30, 4);
  if (compression == 1 || compression == 2)
    found.refusal = "run-length (RLE) compression is not supported";
  else if (compression > 3)
    found.refusal = "its compression is not supported";
  else if (header == 56 && compression == 3)
    found.refusal = "bit fields in a 56-byte (V3) header are not supported";
  const double row_bits = (double)found.width * little(file, ancient ? 24 : 28, 2);
  const double all_but_last_row = ceil(row_bits / 32) * 4 * (double)(found.height - 1);
  found.whole = little(file, 10, 4) + all_but_last_row + ceil(row_bits / 8) <= (double)file.length;
  return found;
}

/* A TGA has no signature, only a plausible header. */
static bool looks_like_tga(span file) {
  const uint32_t mapped = byte_at(file, 1), kind = byte_at(file, 2) & ~8U, bits = byte_at(file, 16);
  return file.length >= 18 && (mapped == 1 ? kind == 1 : !mapped && (kind == 2 || kind == 3)) &&
         (bits == 8 || bits == 15 || bits == 16 || bits == 24 || bits == 32);
}

static survey survey_tga(span file) {
  survey found = {.width = little(file, 12, 2), .height = little(file, 14, 2)};
  const size_t pixel = (byte_at(file, 16) + 7) / 8, entry = (byte_at(file, 7) + 7) / 8;
  size_t at = 18 + byte_at(file, 0) + (byte_at(file, 1) ? little(file, 5, 2) * entry : 0);
  int64_t left = found.width * found.height;
  if (byte_at(file, 2) & 8)
    while (left > 0 && at < file.length) {
      const uint32_t packet = byte_at(file, at), run = (packet & 127) + 1;
      at += 1 + (packet & 128 ? 1 : run) * pixel;
      left -= run;
    }
  found.whole = at + (left > 0 ? (size_t)left : 0) * pixel <= file.length;
  return found;
}

typedef struct {
  const char *name, *signature;
  size_t offset;
  survey (*survey)(span file); /* Null for formats that are only recognised. */
} format;

static const format *identify(span file) {
  static const format tga = {.name = "TGA", .survey = survey_tga};
  static const format signed_formats[] = {
      {"PNG", "\x89PNG", 0, survey_png}, {"JPEG", "\xFF\xD8", 0, survey_jpeg},
      {"GIF", "GIF8", 0, survey_gif},    {"BMP", "BM", 0, survey_bmp},
      {"WebP", "WEBP", 8, NULL},         {"TIFF", "II*", 0, NULL},
      {"Photoshop", "8BPS", 0, NULL},    {"GIMP", "gimp xcf", 0, NULL},
      {"AVIF or HEIC", "ftyp", 4, NULL}, {"Git LFS pointer", "version https://git-lfs", 0, NULL}};
  for (size_t i = 0; i < PIPIT_COUNT_OF(signed_formats); i++)
    if (has_text(file, signed_formats[i].offset, signed_formats[i].signature))
      return &signed_formats[i];
  return looks_like_tga(file) ? &tga : NULL;
}

pipit_status pipit_image_check(const uint8_t *file, size_t length, pipit_image_facts *out) {
  if (length == 0) return pipit_fail(PIPIT_ERROR_FORMAT, "the file is empty");
  if (length > PIPIT_MAX_IMAGE_FILE)
    return pipit_fail(PIPIT_ERROR_FORMAT, "the file is larger than the limit of 1 GiB");
  const format *const kind = identify((span){file, length});
  if (!kind) return pipit_fail(PIPIT_ERROR_FORMAT, "not a PNG, JPEG, BMP, TGA or GIF image");
  if (!kind->survey)
    return pipit_fail(PIPIT_ERROR_FORMAT, "%s files are not supported; use a PNG", kind->name);

  const survey found = kind->survey((span){file, length});
  if (found.refusal)
    return pipit_fail(PIPIT_ERROR_FORMAT, "cannot read this %s: %s; save it as a PNG", kind->name,
                      found.refusal);
  if (found.width > PIPIT_MAX_IMAGE_SIDE || found.height > PIPIT_MAX_IMAGE_SIDE)
    return pipit_fail(PIPIT_ERROR_FORMAT, "the %s is %lldx%lld; the limit is %d pixels a side",
                      kind->name, (long long)found.width, (long long)found.height,
                      PIPIT_MAX_IMAGE_SIDE);
  if (!found.whole) return pipit_fail(PIPIT_ERROR_FORMAT, "the %s is cut short", kind->name);
  if (found.width == 0 || found.height == 0)
    return pipit_fail(PIPIT_ERROR_FORMAT, "the %s has no pixels", kind->name);
  const bool oriented = found.orientation >= 1 && found.orientation <= 8;
  *out = (pipit_image_facts){kind->name, oriented ? found.orientation : 1};
  return PIPIT_OK;
}
