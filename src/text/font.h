/* font.h: a TrueType or OpenType font, at no particular size.  Needs no OpenGL. */
#pragma once

#include "base/math2d.h"
#include "base/status.h"

#include <stddef.h>

#define PIPIT_MAX_FONT_FILE (1 << 28)
#define PIPIT_MAX_GLYPH_SIDE 2040

typedef struct {
  uint32_t serial;            /* No two fonts of a process share one. */
  float units_per_em;         /* The scale of SHAPER. */
  float ascent, descent, gap; /* In ems, none negative. */
  float space;                /* The advance of a space, in ems. */
  float reach;                /* How far a glyph may lie from its origin, in ems. */
  struct hb_font_t *shaper;   /* This and FACE read FILE. */
  struct FT_LibraryRec_ *freetype;
  struct FT_FaceRec_ *face;
  uint8_t *file;
} pipit_font;

typedef enum {
  PIPIT_RASTER_SMOOTH,
  PIPIT_RASTER_HINTED, /* Smooth, with heights fitted to whole pixels. */
  PIPIT_RASTER_CRISP
} pipit_raster_mode;

/* Has no padding, so it can be compared and hashed as bytes. */
typedef struct {
  uint32_t glyph;
  uint16_t size; /* In 64ths of a pixel to the em. */
  uint8_t shift; /* To the right, in 64ths of a pixel. */
  uint8_t mode;  /* A pipit_raster_mode. */
} pipit_raster_request;

typedef struct {
  pipit_pixel_rect area; /* From the glyph's origin. */
  uint8_t *pixels;       /* Premultiplied white RGBA, with a transparent border of one pixel. */
} pipit_raster;

/* Makes a font from a copy of FILE, or from the first in it if it is a collection. */
pipit_status pipit_font_create(const uint8_t *file, size_t length, pipit_font **out);
void pipit_font_destroy(pipit_font *font);

bool pipit_font_has(const pipit_font *font, uint32_t character);

/* The caller frees the pixels.  A glyph that is blank, damaged or too large has none. */
pipit_raster pipit_font_rasterize(const pipit_font *font, pipit_raster_request request);
