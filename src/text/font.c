#include "text/font.h"

#include "base/array.h"
#include "sheet/blend.h"
#include "text/shaper.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <stdlib.h>

_Static_assert(PIPIT_MAX_BMFONT_GLYPH + 2 <= PIPIT_MAX_GLYPH_SIDE, "a border must fit too");

static uint32_t read_u32(const uint8_t *at) {
  return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

static bool has_tag(const uint8_t *at, const char *tag) { return memcmp(at, tag, 4) == 0; }

static pipit_status cut_off(void) {
  return pipit_fail(PIPIT_ERROR_ARGUMENT, "the font file is cut off");
}

/* FreeType passes over a table that runs beyond the end, so a file caught half saved could replace
   the good font with one that has no glyphs. */
static pipit_status check_tables(const uint8_t *file, size_t length) {
  enum { HEADER = 12, RECORD = 16 };
  if (length < 4 || !(read_u32(file) == 0x10000 || has_tag(file, "OTTO") || has_tag(file, "true") ||
                      has_tag(file, "ttcf")))
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "not a TrueType or OpenType font");
  if (length < HEADER + 4) return cut_off();
  const uint64_t start = has_tag(file, "ttcf") ? read_u32(file + HEADER) : 0;
  if (start + HEADER > length) return cut_off();
  const uint64_t tables = read_u32(file + start + 4) >> 16;
  if (start + HEADER + tables * RECORD > length) return cut_off();
  for (uint64_t i = 0; i < tables; i++) {
    const uint8_t *const record = file + start + HEADER + i * RECORD;
    if ((uint64_t)read_u32(record + 8) + read_u32(record + 12) > length) return cut_off();
  }
  return PIPIT_OK;
}

static void find_ascii(pipit_font *font) {
  for (uint32_t i = 0; i < sizeof font->has_ascii; i++)
    font->has_ascii[i] = pipit_font_search(font, i);
}

static void read_metrics(pipit_font *font) {
  const FT_FaceRec *const face = font->face;
  const float em = font->units_per_em = face->units_per_EM;
  font->ascent = pipit_max((float)face->ascender / em, 0);
  font->descent = fabsf((float)face->descender / em);
  if (font->ascent + font->descent == 0) font->ascent = 1;
  font->gap = pipit_max((float)face->height / em - font->ascent - font->descent, 0);

  const FT_BBox box = face->bbox;
  const float extent = pipit_max(pipit_max((float)-box.xMin, (float)box.xMax),
                                 pipit_max((float)-box.yMin, (float)box.yMax));
  font->reach = pipit_min(pipit_max(extent / em, 1), 16);

  hb_codepoint_t glyph = 0;
  if (hb_font_get_nominal_glyph(font->shaper->font, ' ', &glyph))
    font->space = (float)hb_font_get_glyph_h_advance(font->shaper->font, glyph) / em;
  if (font->space <= 0) font->space = 0.25F;
}

static pipit_status open_font(pipit_font *font, const uint8_t *file, size_t length) {
  font->file = malloc(length);
  if (!font->file || FT_Init_FreeType(&font->freetype))
    return pipit_fail(PIPIT_ERROR_PLATFORM, "out of memory");
  memcpy(font->file, file, length);
  const FT_Error error =
      FT_New_Memory_Face(font->freetype, font->file, (FT_Long)length, 0, &font->face);
  if (error)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "the font is damaged (FreeType error 0x%02x)", error);
  if (!FT_IS_SCALABLE(font->face) || !font->face->units_per_EM)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "the font has no outlines");

  hb_blob_t *const blob = hb_blob_create((const char *)font->file, (unsigned)length,
                                         HB_MEMORY_MODE_READONLY, NULL, NULL);
  hb_face_t *const face = hb_face_create(blob, 0);
  font->shaper = pipit_shaper_create(hb_font_create(face));
  hb_face_destroy(face);
  hb_blob_destroy(blob);
  hb_font_set_scale(font->shaper->font, font->face->units_per_EM, font->face->units_per_EM);
  read_metrics(font);
  find_ascii(font);
  return PIPIT_OK;
}

static pipit_font *new_font(void) {
  static uint32_t serials;
  pipit_font *const font = pipit_allocate(sizeof *font);
  font->serial = ++serials;
  return font;
}

pipit_status pipit_font_create(const uint8_t *file, size_t length, pipit_font **out) {
  if (length > PIPIT_MAX_FONT_FILE)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "larger than the limit of %d MiB",
                      PIPIT_MAX_FONT_FILE >> 20);
  pipit_status status = check_tables(file, length);
  if (status != PIPIT_OK) return status;
  pipit_font *const font = new_font();
  status = open_font(font, file, length);
  if (status == PIPIT_OK)
    *out = font;
  else
    pipit_font_destroy(font);
  return status;
}

static void read_bitmap_metrics(pipit_font *font) {
  const pipit_bmfont *const bitmap = font->bitmap;
  const float em = font->units_per_em = (float)bitmap->size, line = (float)bitmap->line_height;
  font->ascent = pipit_min(pipit_max((float)bitmap->base, 0), line) / em;
  font->descent = line / em - font->ascent;
  const pipit_bmfont_glyph *const space = pipit_bmfont_find(bitmap, ' ');
  font->space = space && space->advance > 0 ? (float)space->advance / em : 0.25F;
  for (uint32_t i = 0; i < bitmap->glyphs.count; i++) {
    const pipit_bmfont_glyph *const glyph = &bitmap->glyphs.items[i];
    const float across = (float)(abs(glyph->x) + glyph->source.width);
    const float down = (float)(abs(glyph->y) + glyph->source.height) + line;
    font->reach = pipit_max(font->reach, pipit_max(across, down) / em);
  }
}

pipit_font *pipit_font_adopt(pipit_bmfont *bitmap, bool linear) {
  pipit_font *const font = new_font();
  font->bitmap = pipit_allocate(sizeof *bitmap);
  *font->bitmap = *bitmap;
  *bitmap = (pipit_bmfont){0};
  font->pixelated = !linear;
  read_bitmap_metrics(font);
  find_ascii(font);
  return font;
}

void pipit_font_destroy(pipit_font *font) {
  if (!font) return;
  if (font->bitmap) pipit_bmfont_release(font->bitmap);
  free(font->bitmap);
  pipit_shaper_destroy(font->shaper);
  FT_Done_FreeType(font->freetype); /* Closes the face too. */
  free(font->file);
  free(font);
}

bool pipit_font_search(const pipit_font *font, uint32_t character) {
  if (font->bitmap) return pipit_bmfont_find(font->bitmap, character);
  hb_codepoint_t glyph = 0;
  return hb_font_get_nominal_glyph(font->shaper->font, character, &glyph);
}

uint32_t pipit_font_glyph_count(const pipit_font *font) {
  return font->bitmap ? font->bitmap->glyphs.count : (uint32_t)font->face->num_glyphs;
}

static bool render(FT_Face face, pipit_raster_request request) {
  /* The automatic hinter would distort a pixel font, whose outlines already lie on the grid. */
  static const FT_Int32 flags[] = {[PIPIT_RASTER_SMOOTH] = FT_LOAD_NO_HINTING,
                                   [PIPIT_RASTER_HINTED] = FT_LOAD_TARGET_LIGHT,
                                   [PIPIT_RASTER_CRISP] =
                                       FT_LOAD_TARGET_MONO | FT_LOAD_NO_AUTOHINT};
  const FT_Int32 outlines_only = FT_LOAD_NO_BITMAP;
  if (FT_Set_Char_Size(face, 0, request.size, 72, 72) ||
      FT_Load_Glyph(face, request.glyph, flags[request.mode] | outlines_only) ||
      face->glyph->format != FT_GLYPH_FORMAT_OUTLINE || !face->glyph->outline.n_points)
    return false;
  FT_Outline_Translate(&face->glyph->outline, request.shift, 0);
  FT_BBox box;
  FT_Outline_Get_CBox(&face->glyph->outline, &box);
  const FT_Pos limit = (PIPIT_MAX_GLYPH_SIDE - 6) * 64; /* Rounding and the border add to it. */
  if (box.xMax - box.xMin > limit || box.yMax - box.yMin > limit) return false;
  const bool crisp = request.mode == PIPIT_RASTER_CRISP;
  return !FT_Render_Glyph(face->glyph, crisp ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL);
}

static uint8_t coverage(const FT_Bitmap *bitmap, uint32_t x, uint32_t y) {
  const uint8_t *const row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
  if (bitmap->pixel_mode != FT_PIXEL_MODE_MONO) return row[x];
  return row[x / 8] & 0x80 >> x % 8 ? 255 : 0;
}

static pipit_raster cut_out(const pipit_font *font, const pipit_bmfont_glyph *glyph) {
  const pipit_pixel_rect source = glyph->source;
  pipit_image image = {0};
  if (!source.width || !source.height ||
      pipit_blank_image((pipit_size){source.width + 2, source.height + 2}, &image) != PIPIT_OK)
    return (pipit_raster){0};
  for (int32_t y = 0; y < source.height; y++)
    for (int32_t x = 0; x < source.width; x++) {
      uint8_t *const pixel = pipit_pixel_at(&image, x + 1, y + 1);
      pipit_bmfont_pixel(font->bitmap, glyph, x, y, pixel);
      for (int i = 0; i < 3; i++) pixel[i] = pipit_byte_product(pixel[i], pixel[3]);
    }
  const int32_t top = glyph->y - (int32_t)lroundf(font->ascent * font->units_per_em);
  return (pipit_raster){{glyph->x - 1, top - 1, image.size.width, image.size.height}, image.pixels};
}

pipit_raster pipit_font_rasterize(const pipit_font *font, pipit_raster_request request) {
  if (font->bitmap) return cut_out(font, &font->bitmap->glyphs.items[request.glyph]);
  if (!render(font->face, request)) return (pipit_raster){0};
  const FT_GlyphSlotRec *const slot = font->face->glyph;
  const FT_Bitmap *const bitmap = &slot->bitmap;
  const size_t width = bitmap->width + 2, height = bitmap->rows + 2;
  uint8_t *const pixels = calloc(width * height, 4);
  for (uint32_t y = 0; pixels && y < bitmap->rows; y++)
    for (uint32_t x = 0; x < bitmap->width; x++)
      memset(pixels + ((y + 1) * width + x + 1) * 4, coverage(bitmap, x, y), 4);
  return (pipit_raster){
      {slot->bitmap_left - 1, -slot->bitmap_top - 1, (int32_t)width, (int32_t)height}, pixels};
}
