#include "sheet/gif.h"

#include "sheet/bytes.h"

#include <stdlib.h>

enum { CODE_LIMIT = 4096, WIDEST_CODE = 12 };
enum { CLEAR_AFTER = 2, RESTORE_AFTER = 3 };

typedef struct {
  pipit_pixel_rect area;
  pipit_bytes palette, blocks;
  int32_t clear_index; /* Or -1. */
  uint16_t delay;      /* In hundredths of a second. */
  uint8_t disposal, index_bits;
  bool interlaced;
} picture;

typedef struct {
  pipit_size size;
  uint32_t repeat;
  bool cut_short;
  PIPIT_ARRAY(picture) pictures;
} animation;

static pipit_bytes take_palette(pipit_bytes *file, uint8_t flags) {
  return pipit_take(file, flags & 0x80 ? 6U << (flags & 7) : 0);
}

/* Data comes in blocks, each after a byte with its length, and ends with an empty one. */
static pipit_bytes take_blocks(pipit_bytes *file) {
  pipit_bytes start = *file;
  while (pipit_take(file, pipit_take_u8(file)).left) continue;
  return pipit_take(&start, start.left - file->left);
}

static void read_extension(pipit_bytes *file, animation *gif, picture *next) {
  enum { GRAPHIC_CONTROL = 0xF9, APPLICATION = 0xFF };
  static const char looping[] = "\x0bNETSCAPE2.0\x03\x01";
  const uint8_t label = pipit_take_u8(file);
  pipit_bytes body = take_blocks(file);
  if (label == GRAPHIC_CONTROL) {
    pipit_take(&body, 1);
    const uint8_t flags = pipit_take_u8(&body);
    next->disposal = flags >> 2 & 7;
    next->delay = pipit_take_u16(&body);
    next->clear_index = flags & 1 ? pipit_take_u8(&body) : -1;
  } else if (label == APPLICATION && body.left > sizeof looping &&
             !memcmp(pipit_take(&body, sizeof looping - 1).at, looping, sizeof looping - 1)) {
    const uint32_t again = pipit_take_u16(&body);
    gif->repeat = again ? again + 1 : 0;
  }
}

static void read_picture(pipit_bytes *file, pipit_bytes palette, picture *out) {
  out->area.x = pipit_take_u16(file);
  out->area.y = pipit_take_u16(file);
  out->area.width = pipit_take_u16(file);
  out->area.height = pipit_take_u16(file);
  const uint8_t flags = pipit_take_u8(file);
  const pipit_bytes own = take_palette(file, flags);
  out->palette = own.left ? own : palette;
  out->interlaced = flags & 0x40;
  out->index_bits = pipit_take_u8(file);
  out->blocks = take_blocks(file);
}

/* Finds up to LIMIT pictures, decoding none.  Some programs leave out the byte that ends a file. */
static pipit_status survey(pipit_bytes file, uint32_t limit, animation *gif) {
  if (file.left < 6 || memcmp(pipit_take(&file, 6).at, "GIF8", 4) != 0)
    return pipit_fail_at(0, "not a GIF");
  gif->repeat = 1;
  gif->size.width = pipit_take_u16(&file);
  gif->size.height = pipit_take_u16(&file);
  const uint8_t flags = pipit_take_u8(&file);
  pipit_take(&file, 2);
  const pipit_bytes palette = take_palette(&file, flags);
  picture next = {.clear_index = -1};
  bool between_frames = false;
  while (file.left && *file.at != ';' && gif->pictures.count < limit) {
    const uint8_t kind = pipit_take_u8(&file);
    if (kind == '!') {
      read_extension(&file, gif, &next);
    } else if (kind == ',') {
      read_picture(&file, palette, &next);
      PIPIT_PUSH(gif->pictures, next);
      next = (picture){.clear_index = -1};
    } else if (kind) {
      return pipit_fail_at(0, "the GIF is damaged at frame %u", gif->pictures.count);
    }
    between_frames = kind == ',';
  }
  gif->cut_short = file.overrun || !(file.left || between_frames);
  return gif->cut_short ? pipit_fail_at(0, "the GIF is cut short") : PIPIT_OK;
}

bool pipit_is_animated_gif(const uint8_t *file, size_t length) {
  animation gif = {0};
  survey((pipit_bytes){file, length, false}, 2, &gif);
  free(gif.pictures.items);
  return gif.pictures.count == 2 || (gif.pictures.count && gif.cut_short);
}

typedef struct {
  pipit_bytes blocks, block;
  uint32_t bits, bit_count;
} code_stream;

/* Returns CODE_LIMIT at the end. */
static uint32_t take_code(code_stream *stream, uint32_t width) {
  for (; stream->bit_count < width; stream->bit_count += 8) {
    if (!stream->block.left)
      stream->block = pipit_take(&stream->blocks, pipit_take_u8(&stream->blocks));
    if (!stream->block.left) return CODE_LIMIT;
    stream->bits |= (uint32_t)pipit_take_u8(&stream->block) << stream->bit_count;
  }
  const uint32_t code = stream->bits & ((1U << width) - 1);
  stream->bits >>= width;
  stream->bit_count -= width;
  return code;
}

/* LZW.  Each new code means the last phrase and one index more, and that has just been written
   to OUT, so a phrase is a stretch of OUT.  Returns false unless all SIZE indices are there. */
static bool decompress(const picture *from, uint8_t *out, uint32_t size) {
  if (from->index_bits < 1 || from->index_bits > 8) return false;
  struct phrase {
    uint32_t start, length;
  } phrases[CODE_LIMIT] = {0}, last = {0, 0};
  const uint32_t restart = 1U << from->index_bits, stop = restart + 1;
  uint32_t known = stop + 1, width = from->index_bits + 1U, done = 0;
  code_stream stream = {.blocks = from->blocks};
  while (done < size) {
    const uint32_t code = take_code(&stream, width);
    if (code == restart) {
      known = stop + 1;
      width = from->index_bits + 1U;
      last.length = 0;
      continue;
    }
    if (last.length && known < CODE_LIMIT)
      phrases[known++] = (struct phrase){last.start, last.length + 1};
    if (code == stop || code >= known) return false;
    if (known >= 1U << width && width < WIDEST_CODE) width++;
    last = (struct phrase){done, code < restart ? 1 : phrases[code].length};
    for (uint32_t i = 0; i < last.length && done < size; i++)
      out[done++] = code < restart ? (uint8_t)code : out[phrases[code].start + i];
  }
  return true;
}

/* Where row Y of an interlaced picture is stored: rows come every 8th, 8th, 4th and then 2nd. */
static int32_t interlaced_row(int32_t y, int32_t height) {
  if (y % 8 == 0) return y / 8;
  if (y % 8 == 4) return (height + 7) / 8 + y / 8;
  return y % 2 == 0 ? (height + 3) / 4 + y / 4 : (height + 1) / 2 + y / 2;
}

static void paint(const picture *from, const uint8_t *indices, const pipit_image *canvas) {
  const pipit_pixel_rect area = from->area, shown = pipit_clip_to(canvas->size, area);
  for (int32_t y = 0; y < shown.height; y++) {
    const size_t row = (size_t)(from->interlaced ? interlaced_row(y, area.height) : y);
    for (int32_t x = 0; x < shown.width; x++) {
      const uint8_t index = indices[row * area.width + x];
      if (index == from->clear_index) continue;
      uint8_t color[4] = {0, 0, 0, 255};
      if (index < from->palette.left / 3) memcpy(color, from->palette.at + (size_t)index * 3, 3);
      memcpy(pipit_pixel_at(canvas, shown.x + x, shown.y + y), color, 4);
    }
  }
}

static uint64_t pixels_in(const picture *one) {
  return pipit_area((pipit_size){one->area.width, one->area.height});
}

/* CANVAS holds what the frames before left, and then what this one leaves. */
static pipit_status make_frame(const picture *from, const pipit_image *canvas, pipit_sheet *sheet,
                               uint32_t frame) {
  const uint32_t size = (uint32_t)pixels_in(from);
  const size_t kept = from->disposal == RESTORE_AFTER ? pipit_image_bytes(canvas->size) : 0;
  uint8_t *const before = malloc(kept + size + 1);
  if (!before) return pipit_fail(PIPIT_ERROR_PLATFORM, "out of memory");
  uint8_t *const indices = before + kept;
  const bool whole = decompress(from, indices, size);
  memcpy(before, canvas->pixels, kept);
  if (whole) paint(from, indices, canvas);
  pipit_sheet_store(sheet, frame, canvas->pixels);
  memcpy(canvas->pixels, before, kept);
  free(before);
  const pipit_pixel_rect shown = pipit_clip_to(canvas->size, from->area);
  for (int32_t y = 0; from->disposal == CLEAR_AFTER && y < shown.height; y++)
    memset(pipit_pixel_at(canvas, shown.x, shown.y + y), 0, (size_t)shown.width * 4);
  return whole ? PIPIT_OK : pipit_fail_at(0, "the GIF is damaged at frame %u", frame);
}

static pipit_status add_frames(const animation *gif, pipit_sheet *sheet) {
  uint64_t work = 0;
  for (uint32_t i = 0; i < gif->pictures.count; i++) {
    const picture *const each = &gif->pictures.items[i];
    work += pixels_in(each);
    /* Files with a delay of 0 or 1 were made to look right at the default. */
    const pipit_status status = pipit_sheet_add_frame(
        sheet, (pipit_sheet_frame){.area = {0, 0, gif->size.width, gif->size.height},
                                   .milliseconds = each->delay > 1 ? each->delay * 10U : 0});
    if (status != PIPIT_OK) return status;
  }
  sheet->size = gif->size;
  sheet->repeat = gif->repeat;
  return pipit_sheet_check_work(sheet, work);
}

pipit_status pipit_gif_read(const uint8_t *file, size_t length, pipit_sheet *sheet) {
  animation gif = {0};
  pipit_image canvas = {0};
  pipit_status status =
      survey((pipit_bytes){file, length, false}, PIPIT_MAX_SHEET_FRAMES + 1, &gif);
  if (status == PIPIT_OK) status = add_frames(&gif, sheet);
  if (status == PIPIT_OK) status = pipit_sheet_make_atlas(sheet);
  if (status == PIPIT_OK) status = pipit_blank_image(gif.size, &canvas);
  for (uint32_t i = 0; status == PIPIT_OK && i < gif.pictures.count; i++)
    status = make_frame(&gif.pictures.items[i], &canvas, sheet, i);
  free(canvas.pixels);
  free(gif.pictures.items);
  return status;
}
