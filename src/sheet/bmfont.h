/* bmfont.h: fonts in AngelCode's BMFont format: text, XML or binary.  The caller reads the file,
   then loads the pages that it names, and hands them over. */
#pragma once

#include "base/sort.h"
#include "sheet/sheet.h"

#define PIPIT_MAX_BMFONT_FILE (64 << 20)
#define PIPIT_MAX_BMFONT_PAGES 256
#define PIPIT_MAX_BMFONT_ENTRIES (1 << 20) /* Glyphs and kerning pairs together. */
#define PIPIT_MAX_BMFONT_GLYPH 2032        /* Pixels a side. */

/* The character whose glyph, if there is one, stands in for those that a font lacks. */
#define PIPIT_ANY_CHARACTER UINT32_MAX

typedef struct {
  uint32_t character, page, line;
  pipit_pixel_rect source;
  int32_t x, y; /* From the top left of its place in the line. */
  int32_t advance;
  int32_t channels; /* The bits 1, 2, 4 and 8 are blue, green, red and alpha. */
} pipit_bmfont_glyph;

typedef struct {
  const char *name;
  pipit_image image;
  bool is_mask; /* Opaque and grey: its brightness is its glyphs' alpha. */
} pipit_bmfont_page;

/* Starts zeroed, and is to be released whether or not anything fails. */
typedef struct {
  int32_t size, line_height, base; /* In pixels.  The first two are positive. */
  bool shares_channels;            /* Whether each channel of a page has glyphs of its own. */
  PIPIT_ARRAY(pipit_bmfont_page) pages;
  PIPIT_ARRAY(pipit_bmfont_glyph) glyphs;
  pipit_ranking characters; /* The indices of GLYPHS, by character. */
  pipit_ranking kerning;    /* Signed amounts, by their two characters. */
  pipit_arena arena;
} pipit_bmfont;

/* Says in *OUT whether the XML FILE is meant as a font.  May fail if it is not XML. */
pipit_status pipit_bmfont_recognize(const uint8_t *file, size_t length, bool *out);

pipit_status pipit_bmfont_read(const uint8_t *file, size_t length, pipit_bmfont *font);

/* Gives FONT copies of IMAGES, of which there is one for each page. */
pipit_status pipit_bmfont_set_pages(pipit_bmfont *font, const pipit_image *images);

void pipit_bmfont_release(pipit_bmfont *font);

/* Null if FONT lacks it. */
const pipit_bmfont_glyph *pipit_bmfont_find(const pipit_bmfont *font, uint32_t character);

int32_t pipit_bmfont_kerning(const pipit_bmfont *font, uint32_t left, uint32_t right);

/* Stores the straight RGBA at X and Y of GLYPH's source.  FONT must have its pages. */
void pipit_bmfont_pixel(const pipit_bmfont *font, const pipit_bmfont_glyph *glyph, int32_t x,
                        int32_t y, uint8_t out[4]);
