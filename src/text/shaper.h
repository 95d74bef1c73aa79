/* shaper.h: has HarfBuzz turn a run of characters into glyphs, as seldom as can be.

   A score or a clock is a new text in every frame, but is made of the same few pieces.  So a run is
   cut where HarfBuzz says that neither side depends on the other, and the pieces are remembered.
   The result is always what shaping the run whole would give. */
#pragma once

#include "base/array.h"

#include <hb.h>
#include <stdbool.h>

/* The characters from START to END, all of one script and direction. */
typedef struct {
  const uint32_t *text; /* The whole paragraph, so that Arabic joins across the ends of the run. */
  uint32_t length, start, end;
  hb_script_t script;
  bool backwards;
} pipit_text_run;

/* Distances are in the font's units, and y points up. */
typedef struct {
  uint32_t id;
  uint32_t character; /* The index of the first that it shows. */
  int32_t advance, x_offset, y_offset;
} pipit_shaped_glyph;

typedef PIPIT_ARRAY(pipit_shaped_glyph) pipit_shaped_glyphs;

/* What an ASCII character is shaped as, if that is one glyph whatever its neighbours are. */
typedef struct {
  uint32_t id;
  int32_t advance;
  bool known, stands_alone;
} pipit_lone_glyph;

typedef struct pipit_shaper {
  hb_font_t *font;
  hb_buffer_t *buffer;
  struct pipit_pieces *pieces; /* Null if the font cannot say where a run may be cut. */
  pipit_shaped_glyphs glyphs;
  pipit_lone_glyph lone[2][128]; /* In a run with no letter, and in a Latin one. */
  uint64_t calls;                /* To HarfBuzz. */
} pipit_shaper;

/* Takes over FONT. */
pipit_shaper *pipit_shaper_create(hb_font_t *font);
void pipit_shaper_destroy(pipit_shaper *shaper);

/* Returns RUN's glyphs from left to right.  They last until the next call. */
const pipit_shaped_glyphs *pipit_shape_run(pipit_shaper *shaper, const pipit_text_run *run);

/* The same, without cutting or remembering anything. */
const pipit_shaped_glyphs *pipit_shape_whole_run(pipit_shaper *shaper, const pipit_text_run *run);

void pipit_shape_lone_glyph(pipit_shaper *shaper, uint32_t character, bool latin);

/* CHARACTER is ASCII, and stands in a run from left to right that is LATIN or has no script. */
static inline const pipit_lone_glyph *pipit_lone_glyph_of(pipit_shaper *shaper, uint32_t character,
                                                          bool latin) {
  if (!shaper->lone[latin][character].known) pipit_shape_lone_glyph(shaper, character, latin);
  return &shaper->lone[latin][character];
}
