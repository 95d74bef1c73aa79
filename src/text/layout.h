/* layout.h: turns characters into lines of placed glyphs.  Needs no OpenGL.

   A layout knows neither colours, alignment nor the screen's scale, so one serves for all. */
#pragma once

#include "base/array.h"
#include "text/font.h"

#define PIPIT_MAX_FONTS 16
#define PIPIT_MAX_TEXT_LENGTH 100000
#define PIPIT_MAX_TEXT_SIZE 4096
#define PIPIT_MAX_LINE_SPACING 100

typedef struct {
  const pipit_font *fonts[PIPIT_MAX_FONTS]; /* In the order of fallback. */
  uint32_t font_count;
  float size;         /* Pixels to the em. */
  float width;        /* To wrap at, or INFINITY. */
  float line_spacing; /* A factor on the first font's line height. */
  bool crisp;         /* Whether all distances are whole pixels. */
} pipit_text_style;

typedef struct {
  pipit_point origin; /* From the left end of its line's baseline. */
  uint32_t id;
  uint32_t character; /* The index in the text of the first that it shows. */
  uint8_t font;       /* An index into the style's fonts. */
} pipit_glyph;

typedef struct {
  uint32_t start, end; /* Its characters, with the spaces that it wraps at but no newline. */
  uint32_t first_glyph, glyph_count;
  float width, baseline;
  bool right_to_left;
} pipit_line;

typedef PIPIT_ARRAY(pipit_glyph) pipit_glyphs;

/* A zeroed layout is ready to be set. */
typedef struct {
  pipit_text_style style;
  pipit_glyphs glyphs;
  PIPIT_ARRAY(pipit_line) lines; /* At least one. */
  float width, height;           /* The width is that of the widest line. */
  struct pipit_paragraph *workspace;
} pipit_layout;

/* Lays out TEXT, which is LENGTH code points, in the memory that LAYOUT has.  No line is wider than
   the style allows, unless it is a single cluster.  Fails, changing nothing, if a limit above is
   passed.  The fonts must last for as long as LAYOUT is used. */
pipit_status pipit_layout_set(pipit_layout *layout, const uint32_t *text, size_t length,
                              const pipit_text_style *style);

/* Does the same, far sooner, if TEXT is one line of ASCII characters that do not affect each other
   in the first font: in most fonts a number, and any such text in a monospaced one.  Otherwise
   returns false, and LAYOUT must be set before it is used. */
bool pipit_layout_set_plain(pipit_layout *layout, const uint32_t *text, size_t length,
                            const pipit_text_style *style);

/* A copy with no memory to spare. */
pipit_layout pipit_layout_copy(const pipit_layout *layout);
void pipit_layout_release(pipit_layout *layout);
