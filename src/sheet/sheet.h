/* sheet.h: what every kind of sprite sheet is read into.

   Each frame lies in the atlas whole and upright, however its file trimmed, turned or layered it,
   so that showing a frame takes no more than a source rectangle. */
#pragma once

#include "base/array.h"
#include "format/arena.h"
#include "format/failure.h"
#include "gfx/image.h"

#define PIPIT_MAX_SHEET_FRAMES 65535
#define PIPIT_MAX_SHEET_PIXELS (1 << 27)
#define PIPIT_MAX_SHEET_MARKS 65535 /* Of tags, and of the keys of slices. */
#define PIPIT_MAX_TAGGED_FRAMES (1 << 22)

/* A sheet's layers or partial pictures may hold this many times the limit on its frames. */
#define PIPIT_SHEET_OVERDRAW 8

#define PIPIT_DEFAULT_FRAME_MS 100

typedef struct {
  const char *name;      /* Null if it has none. */
  pipit_pixel_rect area; /* In the atlas. */
  uint32_t milliseconds;
  bool has_pivot;
  pipit_point pivot; /* In pixels from its top left. */
} pipit_sheet_frame;

/* In Aseprite's order. */
typedef enum {
  PIPIT_FORWARD,
  PIPIT_REVERSE,
  PIPIT_PINGPONG,
  PIPIT_PINGPONG_REVERSE,
  PIPIT_DIRECTIONS
} pipit_direction;

typedef struct {
  const char *name;
  uint32_t first, count; /* A stretch of the sheet's TAGGED. */
  pipit_direction direction;
  uint32_t repeat; /* Zero is for ever. */
  bool is_list;    /* One of TexturePacker's animations, which its file does not call a tag. */
} pipit_tag;

/* Where a slice is from FRAME on.  CENTER and PIVOT count from the corner of BOUNDS. */
typedef struct {
  const char *name;
  uint32_t frame;
  pipit_pixel_rect bounds, center;
  pipit_point pivot;
  bool has_center, has_pivot;
} pipit_slice_key;

/* A reader takes a zeroed sheet, which is to be released whether or not it fails. */
typedef struct {
  uint32_t pixel_limit; /* Zero stands for PIPIT_MAX_SHEET_PIXELS. */
  uint32_t repeat;      /* Of all its frames as one animation. */
  pipit_size size;      /* Of its canvas, or of its first page. */
  PIPIT_ARRAY(pipit_sheet_frame) frames;
  PIPIT_ARRAY(pipit_tag) tags;
  PIPIT_ARRAY(uint32_t) tagged;
  PIPIT_ARRAY(pipit_slice_key) slice_keys;
  pipit_image atlas;
  pipit_arena names;
} pipit_sheet;

void pipit_sheet_release(pipit_sheet *sheet);

static inline uint64_t pipit_sheet_pixel_limit(const pipit_sheet *sheet) {
  return sheet->pixel_limit ? sheet->pixel_limit : PIPIT_MAX_SHEET_PIXELS;
}

static inline uint64_t pipit_area(pipit_size size) {
  return (uint64_t)size.width * (uint64_t)size.height;
}

/* Fails if making the frames would take painting PIXELS, and that is past the limit. */
pipit_status pipit_sheet_check_work(const pipit_sheet *sheet, uint64_t pixels);

/* Of FRAME's area only the size counts. */
pipit_status pipit_sheet_add_frame(pipit_sheet *sheet, pipit_sheet_frame frame);

/* Adds TAG, with no frames so far. */
pipit_status pipit_sheet_add_tag(pipit_sheet *sheet, pipit_tag tag);

/* Adds to the newest tag the frames FROM to TO.  As in Aseprite, which keeps such tags, a frame
   beyond the end stands for the last of FRAME_COUNT. */
pipit_status pipit_sheet_tag_frames(pipit_sheet *sheet, uint32_t from, uint32_t to,
                                    uint32_t frame_count);

pipit_status pipit_sheet_add_slice_key(pipit_sheet *sheet, pipit_slice_key key);

/* Gives each frame its place, the first at the top left, in a new and transparent atlas. */
pipit_status pipit_sheet_make_atlas(pipit_sheet *sheet);

/* Copies PIXELS, which are of its size, to FRAME's place. */
void pipit_sheet_store(pipit_sheet *sheet, uint32_t frame, const uint8_t *pixels);

/* Makes *OUT a transparent image, whose pixels the caller frees. */
pipit_status pipit_blank_image(pipit_size size, pipit_image *out);

static inline uint8_t *pipit_pixel_at(const pipit_image *image, int32_t x, int32_t y) {
  return image->pixels + ((size_t)y * (size_t)image->size.width + (size_t)x) * 4;
}

/* The part of AREA that lies within an image of SIZE; it may have no width or no height. */
pipit_pixel_rect pipit_clip_to(pipit_size size, pipit_pixel_rect area);
