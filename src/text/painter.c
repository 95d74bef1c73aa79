#include "text/painter.h"

#include <stdlib.h>

/* In pixels to the em.  Beyond these a glyph is stretched, or goes without the refinement. */
#define LARGEST_RASTER 512
#define LARGEST_HINTED 40

/* Small glyphs come in this many shifts within a pixel, which keeps their spacing even. */
#define SHIFTS 4

/* What is the same for all the glyphs of a text that come from one font. */
typedef struct {
  pipit_gfx *gfx;
  const pipit_font *font;
  pipit_atlas *atlas;
  const pipit_texture_data *texture;
  pipit_affine transform;
  pipit_blend blend;
  pipit_bounds near; /* Where on the canvas the origin of a glyph that shows may be. */
  pipit_raster_request request;
  float screen_size;     /* Of an em, in the canvas's pixels. */
  float units_per_texel; /* In the pen's coordinates. */
  bool on_grid;          /* Whether texels go one to one onto the canvas's pixels. */
  bool crisp;
} brush;

/* Unlike floorf, this is no call on any processor. */
static float round_down(float value) {
  if (!(fabsf(value) < 0x1p23F)) return value;
  const float whole = (float)(int32_t)value;
  return whole > value ? whole - 1 : whole;
}

/* VALUE must be within the range of the result. */
static int32_t nearest(float value) {
  const int32_t whole = (int32_t)(value + 0.5F);
  return whole - ((float)whole > value + 0.5F);
}

/* Seven significant bits: whole sizes up to 128 are exact, yet a zoom meets few different ones. */
static float coarsen(float size) {
  if (size <= 128 && size == round_down(size)) return size;
  int exponent = 0;
  const float fraction = frexpf(size, &exponent);
  return ldexpf(roundf(fraction * 128) / 128, exponent);
}

static bool about(float value, float wanted) { return fabsf(value - wanted) <= wanted / 100; }

static void choose_raster(brush *with, const pipit_text_style *style) {
  const pipit_affine m = with->transform;
  const float wanted = style->crisp ? style->size : coarsen(with->screen_size);
  const float size = pipit_min(pipit_max(wanted, 1), LARGEST_RASTER);
  with->request.size = (uint16_t)(size * 64);
  with->units_per_texel = style->size / size;
  with->on_grid = !style->crisp && m.b == 0 && m.c == 0 && about(m.a * style->size, size) &&
                  about(m.d * style->size, size);
  with->request.mode = style->crisp                              ? PIPIT_RASTER_CRISP
                       : with->on_grid && size <= LARGEST_HINTED ? PIPIT_RASTER_HINTED
                                                                 : PIPIT_RASTER_SMOOTH;
}

static float length_of(float x, float y) { return x == 0 || y == 0 ? fabsf(x + y) : hypotf(x, y); }

static pipit_status make_brush(pipit_painter *painter, pipit_gfx *gfx,
                               const pipit_text_style *style, const pipit_font *font, brush *out) {
  const bool crisp = style->crisp || font->pixelated;
  pipit_atlas **const atlas = crisp ? &painter->crisp : &painter->smooth;
  const pipit_status status = pipit_atlas_prepare(atlas, gfx, !crisp);
  if (status != PIPIT_OK) return status;
  *out = (brush){.gfx = gfx,
                 .font = font,
                 .atlas = *atlas,
                 .texture = pipit_texture_get(&gfx->textures, (*atlas)->texture),
                 .transform = pipit_gfx_pen(gfx)->transform,
                 .blend = pipit_gfx_pen(gfx)->blend,
                 .crisp = crisp};
  pipit_affine *const m = &out->transform;
  out->screen_size = style->size * pipit_max(length_of(m->a, m->b), length_of(m->c, m->d));
  const float reach =
      isnormal(out->screen_size) ? font->reach * out->screen_size * 1.5F + 1 : -INFINITY;
  out->near = (pipit_bounds){gfx->clip.left - reach, gfx->clip.top - reach, gfx->clip.right + reach,
                             gfx->clip.bottom + reach};
  if (crisp) {
    m->tx = round_down(m->tx + 0.5F);
    m->ty = round_down(m->ty + 0.5F);
  }
  if (font->bitmap)
    out->units_per_texel = style->size / font->units_per_em;
  else
    choose_raster(out, style);
  return PIPIT_OK;
}

/* Asked before rasterising, so that a long text fills the atlas only with what shows. */
static bool may_show(const brush *with, pipit_point at) {
  return at.x > with->near.left && at.x < with->near.right && at.y > with->near.top &&
         at.y < with->near.bottom;
}

/* AT is in the canvas's pixels, and near its clip. */
static void draw_on_grid(const brush *with, uint32_t id, pipit_point at, pipit_ink ink) {
  pipit_raster_request request = with->request;
  const int32_t steps =
      request.mode == PIPIT_RASTER_HINTED ? nearest(at.x * SHIFTS) : nearest(at.x) * SHIFTS;
  const int32_t shift = steps & (SHIFTS - 1), column = (steps - shift) / SHIFTS;
  request.glyph = id;
  request.shift = (uint8_t)(shift * 64 / SHIFTS);
  const pipit_atlas_glyph *const glyph =
      pipit_atlas_find(with->atlas, with->gfx, with->font, request);
  const float x = (float)column + glyph->corner.x, y = (float)nearest(at.y) + glyph->corner.y;
  const float width = glyph->source.width, height = glyph->source.height;
  if (width != 0 &&
      pipit_bounds_overlap((pipit_bounds){x, y, x + width, y + height}, with->gfx->clip))
    *pipit_batch_add(&with->gfx->batch, with->texture, with->blend) =
        (pipit_quad){{width, 0, 0, height, x, y}, glyph->source, ink};
}

/* AT is in the pen's coordinates. */
static void draw_anywhere(const brush *with, uint32_t id, pipit_point at, pipit_ink ink) {
  pipit_raster_request request = with->request;
  request.glyph = id;
  const pipit_atlas_glyph *const glyph =
      pipit_atlas_find(with->atlas, with->gfx, with->font, request);
  const float scale = with->units_per_texel;
  const pipit_rect rect = {at.x + glyph->corner.x * scale, at.y + glyph->corner.y * scale,
                           glyph->source.width * scale, glyph->source.height * scale};
  const pipit_affine placement = pipit_affine_of_rect(with->transform, rect);
  if (glyph->source.width != 0 &&
      pipit_bounds_overlap(pipit_affine_bounds(placement), with->gfx->clip))
    *pipit_batch_add(&with->gfx->batch, with->texture, with->blend) =
        (pipit_quad){placement, glyph->source, ink};
}

static void draw_glyph(const brush *with, uint32_t id, pipit_point origin, pipit_ink ink) {
  if (with->crisp) origin = (pipit_point){round_down(origin.x + 0.5F), round_down(origin.y + 0.5F)};
  const pipit_point on_canvas = pipit_affine_apply(with->transform, origin.x, origin.y);
  if (!may_show(with, on_canvas)) return;
  if (with->on_grid)
    draw_on_grid(with, id, on_canvas, ink);
  else
    draw_anywhere(with, id, origin, ink);
}

static pipit_ink ink_of(const pipit_gfx *gfx, uint32_t rgba) {
  return pipit_ink_of(pipit_color_multiply(pipit_gfx_pen(gfx)->color, pipit_color_unpack(rgba)));
}

static uint32_t color_of(const pipit_text_look *look, uint32_t character) {
  size_t low = 0, high = look->run_count - 1;
  while (low < high) {
    const size_t middle = (low + high) / 2;
    if (character < look->runs[middle].end)
      high = middle;
    else
      low = middle + 1;
  }
  return look->runs[low].rgba;
}

static float indent(float box, const pipit_line *line, pipit_align align) {
  if (align == PIPIT_ALIGN_CENTER) return (box - line->width) / 2;
  const bool right = align == PIPIT_ALIGN_RIGHT ||
                     align == (line->right_to_left ? PIPIT_ALIGN_START : PIPIT_ALIGN_END);
  return right ? box - line->width : 0;
}

pipit_status pipit_painter_draw(pipit_painter *painter, pipit_gfx *gfx, const pipit_layout *layout,
                                const pipit_text_look *look) {
  const pipit_text_style *const style = &layout->style;
  const float box = isfinite(style->width) ? style->width : layout->width;
  const pipit_point corner =
      look->centered ? (pipit_point){look->at.x - box / 2, look->at.y - layout->height / 2}
                     : look->at;
  brush with = {0};
  pipit_ink ink = ink_of(gfx, look->runs[0].rgba);
  for (uint32_t i = 0; i < layout->lines.count; i++) {
    const pipit_line *const line = &layout->lines.items[i];
    const pipit_point start = {corner.x + indent(box, line, look->align),
                               corner.y + line->baseline};
    for (uint32_t k = 0; k < line->glyph_count; k++) {
      const pipit_glyph *const glyph = &layout->glyphs.items[line->first_glyph + k];
      const pipit_font *const font = style->fonts[glyph->font];
      if (!with.font || with.font != font) {
        const pipit_status status = make_brush(painter, gfx, style, font, &with);
        if (status != PIPIT_OK) return status;
      }
      if (look->run_count > 1) ink = ink_of(gfx, color_of(look, glyph->character));
      draw_glyph(&with, glyph->id,
                 (pipit_point){start.x + glyph->origin.x, start.y + glyph->origin.y}, ink);
    }
  }
  return PIPIT_OK;
}

void pipit_painter_release(pipit_painter *painter) {
  free(painter->smooth);
  free(painter->crisp);
  *painter = (pipit_painter){0};
}
