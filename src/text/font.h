/* font.h: a TrueType, OpenType or bitmap font, at no particular size.  Needs no OpenGL. */
#pragma once

#include "base/math2d.h"
#include "base/status.h"
#include "sheet/bmfont.h"

#include <stddef.h>

#define PIPIT_MAX_FONT_FILE (1 << 28)
#define PIPIT_MAX_GLYPH_SIDE 2040
#define PIPIT_DEFAULT_TEXT_SIZE 16

typedef struct {
  uint32_t serial;             /* No two fonts of a process share one. */
  float units_per_em;          /* The scale of SHAPER, or of BITMAP's pixels. */
  float ascent, descent, gap;  /* In ems, none negative. */
  float space;                 /* The advance of a space, in ems. */
  float reach;                 /* How far a glyph may lie from its origin, in ems. */
  struct pipit_shaper *shaper; /* This and FACE read FILE. */
  struct FT_LibraryRec_ *freetype;
  struct FT_FaceRec_ *face;
  uint8_t *file;
  pipit_bmfont *bitmap; /* In place of those four.  Its glyphs go by their indices. */
  bool has_ascii[128];  /* Spares the commonest characters a search. */
  bool pixelated;       /* Whether it is a bitmap that is scaled without smoothing. */
} pipit_font;

typedef enum {
  PIPIT_RASTER_SMOOTH,
  PIPIT_RASTER_HINTED, /* Smooth, with heights fitted to whole pixels. */
  PIPIT_RASTER_CRISP
} pipit_raster_mode;

typedef struct {
  uint32_t glyph;
  uint16_t size; /* In 64ths of a pixel to the em. */
  uint8_t shift; /* To the right, in 64ths of a pixel. */
  uint8_t mode;  /* A pipit_raster_mode. */
} pipit_raster_request;

typedef struct {
  pipit_pixel_rect area; /* From the glyph's origin. */
  uint8_t *pixels;       /* Premultiplied RGBA, with a transparent border of one pixel. */
} pipit_raster;

/* Makes a font from a copy of FILE, or from the first in it if it is a collection. */
pipit_status pipit_font_create(const uint8_t *file, size_t length, pipit_font **out);

/* Makes a font of BITMAP, which has its pages, and leaves that zeroed.  LINEAR smooths it. */
pipit_font *pipit_font_adopt(pipit_bmfont *bitmap, bool linear);

void pipit_font_destroy(pipit_font *font);

bool pipit_font_search(const pipit_font *font, uint32_t character);

static inline bool pipit_font_has(const pipit_font *font, uint32_t character) {
  return character < sizeof font->has_ascii ? font->has_ascii[character]
                                            : pipit_font_search(font, character);
}

uint32_t pipit_font_glyph_count(const pipit_font *font);

/* The size, in pixels to the em, of a text that asks for none. */
static inline float pipit_font_natural_size(const pipit_font *font) {
  return font->bitmap ? font->units_per_em : PIPIT_DEFAULT_TEXT_SIZE;
}

/* The caller frees the pixels.  A glyph that is blank, damaged or too large has none.  A bitmap
   font gives its own pixels, whatever the request's size, shift and mode. */
pipit_raster pipit_font_rasterize(const pipit_font *font, pipit_raster_request request);
