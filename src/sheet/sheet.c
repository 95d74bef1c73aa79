#include "sheet/sheet.h"

#include "base/sort.h"

#include <stdlib.h>

void pipit_sheet_release(pipit_sheet *sheet) {
  free(sheet->frames.items);
  free(sheet->tags.items);
  free(sheet->tagged.items);
  free(sheet->slice_keys.items);
  free(sheet->atlas.pixels);
  pipit_arena_free(&sheet->names);
  *sheet = (pipit_sheet){0};
}

static pipit_status too_many(const char *things, uint64_t limit) {
  return pipit_fail_at(0, "there are more %s than the limit of %llu", things,
                       (unsigned long long)limit);
}

pipit_status pipit_sheet_check_work(const pipit_sheet *sheet, uint64_t pixels) {
  const uint64_t limit = pipit_sheet_pixel_limit(sheet) * PIPIT_SHEET_OVERDRAW;
  return pixels > limit ? too_many("pixels to be painted", limit) : PIPIT_OK;
}

pipit_status pipit_sheet_add_frame(pipit_sheet *sheet, pipit_sheet_frame frame) {
  if (sheet->frames.count == PIPIT_MAX_SHEET_FRAMES)
    return too_many("frames", PIPIT_MAX_SHEET_FRAMES);
  const pipit_pixel_rect area = frame.area;
  if (area.width < 1 || area.width > PIPIT_MAX_IMAGE_SIDE || area.height < 1 ||
      area.height > PIPIT_MAX_IMAGE_SIDE)
    return pipit_fail_at(0, "frame %u is %dx%d; a side must be from 1 to %d pixels",
                         sheet->frames.count, area.width, area.height, PIPIT_MAX_IMAGE_SIDE);
  if (!frame.milliseconds) frame.milliseconds = PIPIT_DEFAULT_FRAME_MS;
  PIPIT_PUSH(sheet->frames, frame);
  return PIPIT_OK;
}

pipit_status pipit_sheet_add_tag(pipit_sheet *sheet, pipit_tag tag) {
  if (sheet->tags.count == PIPIT_MAX_SHEET_MARKS) return too_many("tags", PIPIT_MAX_SHEET_MARKS);
  tag.first = sheet->tagged.count;
  tag.count = 0;
  PIPIT_PUSH(sheet->tags, tag);
  return PIPIT_OK;
}

pipit_status pipit_sheet_tag_frames(pipit_sheet *sheet, uint32_t from, uint32_t to,
                                    uint32_t frame_count) {
  pipit_tag *const tag = &sheet->tags.items[sheet->tags.count - 1];
  if (from > to) return pipit_fail_at(0, "the tag \"%.80s\" ends before it starts", tag->name);
  if (to >= frame_count) to = frame_count - 1;
  if (from > to) from = to;
  if (sheet->tagged.count + (to - from) >= PIPIT_MAX_TAGGED_FRAMES)
    return too_many("frames in all the tags", PIPIT_MAX_TAGGED_FRAMES);
  for (; from <= to; from++, tag->count++) PIPIT_PUSH(sheet->tagged, from);
  return PIPIT_OK;
}

pipit_status pipit_sheet_add_slice_key(pipit_sheet *sheet, pipit_slice_key key) {
  if (sheet->slice_keys.count == PIPIT_MAX_SHEET_MARKS)
    return too_many("keys of slices", PIPIT_MAX_SHEET_MARKS);
  PIPIT_PUSH(sheet->slice_keys, key);
  return PIPIT_OK;
}

static int32_t larger(int32_t a, int32_t b) { return a > b ? a : b; }

/* Puts the frames in rows no wider than WIDTH, in ORDER, and returns the size that they take. */
static pipit_size fill_rows(pipit_sheet *sheet, const pipit_ranking *order, int32_t width) {
  pipit_size used = {0, 0};
  int32_t x = 0, y = 0;
  for (uint32_t i = 0; i < order->count; i++) {
    pipit_pixel_rect *const area = &sheet->frames.items[order->items[i].id].area;
    if (x && x + area->width > width) {
      x = 0;
      y = used.height;
    }
    area->x = x;
    area->y = y;
    x += area->width;
    used = (pipit_size){larger(used.width, x), larger(used.height, y + area->height)};
  }
  return used;
}

pipit_status pipit_sheet_make_atlas(pipit_sheet *sheet) {
  if (!sheet->frames.count) return pipit_fail_at(0, "there are no frames");
  pipit_ranking order = {0}, scratch = {0};
  uint64_t pixels = 0;
  for (uint32_t i = 0; i < sheet->frames.count; i++) {
    const pipit_pixel_rect area = sheet->frames.items[i].area;
    pixels += pipit_area((pipit_size){area.width, area.height});
    const uint64_t tallest_first = i ? (uint64_t)(PIPIT_MAX_IMAGE_SIDE - area.height) : 0;
    PIPIT_PUSH(order, (pipit_ranked){tallest_first << 32 | i, i});
  }
  pipit_sort(&order, &scratch);
  const float square = pipit_min(ceilf(sqrtf((float)pixels)), PIPIT_MAX_IMAGE_SIDE);
  pipit_size size = fill_rows(sheet, &order, (int32_t)square);
  if (size.height > PIPIT_MAX_IMAGE_SIDE) size = fill_rows(sheet, &order, PIPIT_MAX_IMAGE_SIDE);
  free(order.items);
  free(scratch.items);

  const uint64_t limit = pipit_sheet_pixel_limit(sheet);
  if (pixels > limit) return too_many("pixels in all the frames", limit);
  if (size.height > PIPIT_MAX_IMAGE_SIDE)
    return pipit_fail_at(0, "the frames do not fit in a texture of %d pixels a side",
                         PIPIT_MAX_IMAGE_SIDE);
  return pipit_blank_image(size, &sheet->atlas);
}

void pipit_sheet_store(pipit_sheet *sheet, uint32_t frame, const uint8_t *pixels) {
  const pipit_pixel_rect area = sheet->frames.items[frame].area;
  const size_t row = (size_t)area.width * 4;
  for (int32_t y = 0; y < area.height; y++, pixels += row)
    memcpy(pipit_pixel_at(&sheet->atlas, area.x, area.y + y), pixels, row);
}

pipit_status pipit_blank_image(pipit_size size, pipit_image *out) {
  *out = (pipit_image){size, calloc(pipit_image_bytes(size) + 1, 1)};
  return out->pixels ? PIPIT_OK : pipit_fail(PIPIT_ERROR_PLATFORM, "out of memory");
}

static int32_t within(int64_t value, int32_t limit) {
  return value < 0 ? 0 : value > limit ? limit : (int32_t)value;
}

pipit_pixel_rect pipit_clip_to(pipit_size size, pipit_pixel_rect area) {
  const int32_t left = within(area.x, size.width), top = within(area.y, size.height);
  return (pipit_pixel_rect){left, top, within((int64_t)area.x + area.width, size.width) - left,
                            within((int64_t)area.y + area.height, size.height) - top};
}
