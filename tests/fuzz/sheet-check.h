/* sheet-check.h: what the Scheme side takes for granted of a sheet that has been read. */
#pragma once

#include "base/assertion.h"
#include "sheet/sheet.h"

/* Keeps each run quick; the checks against the limit are the same at any size. */
#define FUZZED_PIXELS (1 << 16)

static inline void check_sheet(const pipit_sheet *sheet) {
  PIPIT_ASSERT(sheet->frames.count > 0);
  for (uint32_t i = 0; i < sheet->frames.count; i++) {
    const pipit_sheet_frame *const frame = &sheet->frames.items[i];
    const pipit_pixel_rect inside = pipit_clip_to(sheet->atlas.size, frame->area);
    PIPIT_ASSERT(frame->milliseconds > 0 && inside.width > 0 && inside.height > 0);
    PIPIT_ASSERT(inside.width == frame->area.width && inside.height == frame->area.height);
  }
  for (uint32_t i = 0; i < sheet->tags.count; i++) {
    const pipit_tag *const tag = &sheet->tags.items[i];
    PIPIT_ASSERT(tag->count > 0 && tag->direction < PIPIT_DIRECTIONS);
    for (uint32_t k = 0; k < tag->count; k++)
      PIPIT_ASSERT(sheet->tagged.items[tag->first + k] < sheet->frames.count);
  }
}
