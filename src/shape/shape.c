#include "shape/outline.h"

/* Past this many pixels a side, a float no longer places a box's edge within a pixel's fraction. */
#define LARGEST_BOX 32768

typedef struct {
  pipit_gfx *gfx;
  pipit_pen pen;
  bool crisp;
} painter;

static painter begin_painting(pipit_gfx *gfx, const pipit_brush *brush) {
  painter with = {gfx, *pipit_gfx_pen(gfx), brush->crisp};
  with.pen.color = pipit_color_multiply(with.pen.color, brush->color);
  if (brush->gradient) {
    pipit_gradient gradient = *brush->gradient;
    gradient.space = pipit_affine_multiply(with.pen.transform, gradient.space);
    pipit_batch_set_gradient(&gfx->batch, &gradient);
  }
  return with;
}

static void paint_spans(int y, int count, const FT_Span *spans, void *data) {
  const painter *const with = data;
  pipit_pen pen = with->pen;
  pen.transform = PIPIT_IDENTITY;
  for (const FT_Span *span = spans; span < spans + count; span++) {
    if (with->crisp && span->coverage < 125) continue;
    if (!with->crisp) pen.color.alpha = with->pen.color.alpha * (float)span->coverage / 255;
    pipit_quad quad;
    if (pipit_gfx_make_quad(with->gfx, &pen, (pipit_rect){span->x, (float)y, span->len, 1},
                            (pipit_rect){0}, &quad))
      *pipit_batch_add(&with->gfx->batch, NULL, pen.blend) = quad;
  }
}

static pipit_status rasterize(pipit_rasterizer *rasterizer, pipit_gfx *gfx, const float *path,
                              size_t count, const pipit_brush *brush) {
  const pipit_bounds clip = gfx->clip;
  FT_Outline outline;
  const pipit_status status = pipit_outline_make(rasterizer, path, count, brush,
                                                 pipit_gfx_pen(gfx)->transform, clip, &outline);
  if (status != PIPIT_OK) return status;
  painter with = begin_painting(gfx, brush);
  FT_Raster_Params parameters = {.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT |
                                          FT_RASTER_FLAG_CLIP,
                                 .gray_spans = paint_spans,
                                 .user = &with};
  /* FreeType visits every row of the box that it is given. */
  FT_BBox box;
  FT_Outline_Get_CBox(&outline, &box);
  parameters.clip_box = (FT_BBox){(FT_Pos)pipit_max((float)box.xMin / 64, clip.left),
                                  (FT_Pos)pipit_max((float)box.yMin / 64, clip.top),
                                  (FT_Pos)pipit_min((float)box.xMax / 64 + 1, clip.right),
                                  (FT_Pos)pipit_min((float)box.yMax / 64 + 1, clip.bottom)};
  const FT_Error error = FT_Outline_Render(rasterizer->library, &outline, &parameters);
  FT_Outline_Done(rasterizer->library, &outline);
  pipit_batch_set_gradient(&gfx->batch, NULL);
  return error ? pipit_fail(PIPIT_ERROR_ARGUMENT, "a shape is too intricate; draw it in parts")
               : PIPIT_OK;
}

/* Draws RECT, in the coordinates that FRAME takes to the pen's, as one quad.  Returns false if it
   is not a box on the screen, or too large.  BORDER is the width of a stroke inside it, or zero. */
static bool draw_as_quad(pipit_gfx *gfx, pipit_affine frame, pipit_rect rect, float radius,
                         float border, const pipit_brush *brush) {
  const pipit_affine m = pipit_affine_multiply(pipit_gfx_pen(gfx)->transform, frame);
  const float zoom = hypotf(m.a, m.b);
  /* A letterbox stretches the axes by very slightly different amounts. */
  const bool keeps_shape = fabsf(hypotf(m.c, m.d) - zoom) < zoom / 128 &&
                           fabsf(m.a * m.c + m.b * m.d) < zoom * zoom / 128;
  if (!keeps_shape || !(pipit_max(rect.width, rect.height) * zoom < LARGEST_BOX)) return false;

  painter with = begin_painting(gfx, brush);
  with.pen.transform = m;
  const float pixel = 1 / zoom;
  const pipit_rect quad_rect = {rect.x - pixel, rect.y - pixel, rect.width + 2 * pixel,
                                rect.height + 2 * pixel};
  pipit_quad quad;
  if (pipit_gfx_make_quad(gfx, &with.pen, quad_rect,
                          pipit_box_source(radius * zoom, border * zoom, brush->crisp), &quad)) {
    *pipit_batch_add(&gfx->batch, NULL, with.pen.blend) = quad;
    gfx->batch.has_boxes = true;
  }
  pipit_batch_set_gradient(&gfx->batch, NULL);
  return true;
}

pipit_status pipit_draw_box(pipit_rasterizer *rasterizer, pipit_gfx *gfx, pipit_rect rect,
                            float radius, const pipit_brush *brush) {
  radius = pipit_min(pipit_max(radius, 0), pipit_min(rect.width, rect.height) / 2);
  const float half = pipit_max(brush->width, 0) / 2;
  const pipit_rect outer = {rect.x - half, rect.y - half, rect.width + 2 * half,
                            rect.height + 2 * half};
  const bool rounded = radius > 0 || brush->join == PIPIT_JOIN_ROUND;
  if ((rounded || brush->join == PIPIT_JOIN_MITER) &&
      draw_as_quad(gfx, PIPIT_IDENTITY, outer, rounded ? radius + half : 0, 2 * half, brush))
    return PIPIT_OK;

  const float left = rect.x, top = rect.y, right = left + rect.width, bottom = top + rect.height;
  const float r = radius, k = radius * 0.44771525F; /* Four such curves are nearly a circle. */
  /* clang-format off */
  const float path[] = {
      PIPIT_PATH_MOVE, left + r, top,
      PIPIT_PATH_LINE, right - r, top,
      PIPIT_PATH_CURVE, right - k, top, right, top + k, right, top + r,
      PIPIT_PATH_LINE, right, bottom - r,
      PIPIT_PATH_CURVE, right, bottom - k, right - k, bottom, right - r, bottom,
      PIPIT_PATH_LINE, left + r, bottom,
      PIPIT_PATH_CURVE, left + k, bottom, left, bottom - k, left, bottom - r,
      PIPIT_PATH_LINE, left, top + r,
      PIPIT_PATH_CURVE, left, top + k, left + k, top, left + r, top,
      PIPIT_PATH_CLOSE};
  /* clang-format on */
  return rasterize(rasterizer, gfx, path, PIPIT_COUNT_OF(path), brush);
}

static bool draw_line_as_quad(pipit_gfx *gfx, pipit_point from, pipit_point to,
                              const pipit_brush *brush) {
  const float length = hypotf(to.x - from.x, to.y - from.y), half = brush->width / 2;
  const pipit_point along = length > 0
                                ? (pipit_point){(to.x - from.x) / length, (to.y - from.y) / length}
                                : (pipit_point){1, 0};
  const float cap = brush->cap == PIPIT_CAP_BUTT ? 0 : half;
  const pipit_affine frame = {along.x, along.y, -along.y, along.x, from.x, from.y};
  /* Only the stretch that crosses the view, which is never too large for a quad. */
  const pipit_bounds seen =
      pipit_gfx_seen(gfx, pipit_affine_multiply(pipit_gfx_pen(gfx)->transform, frame));
  const float start = pipit_max(-cap, seen.left - brush->width);
  const float end = pipit_min(length + cap, seen.right + brush->width);
  return end <= start || draw_as_quad(gfx, frame, (pipit_rect){start, -half, end - start, 2 * half},
                                      brush->cap == PIPIT_CAP_ROUND ? half : 0, 0, brush);
}

pipit_status pipit_draw_path(pipit_rasterizer *rasterizer, pipit_gfx *gfx, const float *path,
                             size_t count, const pipit_brush *brush) {
  if (brush->width > 0 && count == 6 && path[0] == PIPIT_PATH_MOVE && path[3] == PIPIT_PATH_LINE &&
      draw_line_as_quad(gfx, (pipit_point){path[1], path[2]}, (pipit_point){path[4], path[5]},
                        brush))
    return PIPIT_OK;
  return rasterize(rasterizer, gfx, path, count, brush);
}
