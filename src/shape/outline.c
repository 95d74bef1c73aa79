#include "shape/outline.h"

#include "base/array.h"

#include FT_STROKER_H
#include <stdlib.h>

#define FARTHEST 1e9         /* In pixels.  A point that lies farther is not drawn. */
#define MARGIN 8192          /* FreeType draws only so far out, in pixels. */
#define STROKER_RANGE 0x1p24 /* Its arithmetic is fixed-point. */
#define MITER_LIMIT 4

typedef struct {
  double x, y;
} point;

/* Gathers closed contours, moving what lies far outside the view to a margin around it. */
typedef struct {
  pipit_affine transform;
  double unit; /* Of the points that it is given. */
  pipit_bounds view;
  point last, first;
  bool lost;
  PIPIT_ARRAY(FT_Vector) points;
  PIPIT_ARRAY(char) tags;
  PIPIT_ARRAY(uint32_t) ends;
} builder;

static point to_pixels(builder *into, double x, double y) {
  const pipit_affine m = into->transform;
  const point at = {(m.a * x + m.c * y) * into->unit + m.tx,
                    (m.b * x + m.d * y) * into->unit + m.ty};
  if (fabs(at.x) < FARTHEST && fabs(at.y) < FARTHEST) return at;
  into->lost = true;
  return (point){0};
}

static void add_point(builder *into, point at, char tag) {
  const pipit_bounds view = into->view;
  const double x = fmin(fmax(at.x, view.left - MARGIN), view.right + MARGIN);
  const double y = fmin(fmax(at.y, view.top - MARGIN), view.bottom + MARGIN);
  PIPIT_PUSH(into->points, (FT_Vector){lround(x * 64), lround(y * 64)});
  PIPIT_PUSH(into->tags, tag);
}

static point halfway(point a, point b) { return (point){(a.x + b.x) / 2, (a.y + b.y) / 2}; }

/* Whatever lies wholly to one side of the view may be straightened and moved along that side. */
/* NOLINTNEXTLINE(misc-no-recursion): each half is smaller, and FARTHEST is 17 halvings away. */
static void add_curve(builder *into, const point p[4], bool straight) {
  point low = p[0], high = p[0];
  for (int i = 1; i < 4; i++) {
    low = (point){fmin(low.x, p[i].x), fmin(low.y, p[i].y)};
    high = (point){fmax(high.x, p[i].x), fmax(high.y, p[i].y)};
  }
  const pipit_bounds view = into->view;
  const bool unseen =
      high.x < view.left || low.x > view.right || high.y < view.top || low.y > view.bottom;
  if (unseen || (high.x - low.x < MARGIN && high.y - low.y < MARGIN)) {
    for (int i = 1; i < 3 && !unseen && !straight; i++) add_point(into, p[i], FT_CURVE_TAG_CUBIC);
    add_point(into, p[3], FT_CURVE_TAG_ON);
    return;
  }
  const point a = halfway(p[0], p[1]), b = halfway(p[1], p[2]), c = halfway(p[2], p[3]);
  const point ab = halfway(a, b), bc = halfway(b, c), middle = halfway(ab, bc);
  add_curve(into, (point[]){p[0], a, ab, middle}, straight);
  add_curve(into, (point[]){middle, bc, c, p[3]}, straight);
}

static void curve_to(builder *into, point a, point b, point end) {
  add_curve(into, (point[]){into->last, a, b, end}, false);
  into->last = end;
}

static void line_to(builder *into, point end) {
  add_curve(into, (point[]){into->last, into->last, end, end}, true);
  into->last = end;
}

static void close_contour(builder *into) {
  const uint32_t start = into->ends.count ? into->ends.items[into->ends.count - 1] + 1 : 0;
  if (into->points.count == start) return;
  line_to(into, into->first);
  PIPIT_PUSH(into->ends, into->points.count - 1);
}

static void move_to(builder *into, point start) {
  close_contour(into);
  add_point(into, into->first = into->last = start, FT_CURVE_TAG_ON);
}

static size_t floats_in_step(float verb) {
  return verb == PIPIT_PATH_CURVE ? 7 : verb == PIPIT_PATH_CLOSE ? 1 : 3;
}

/* Stores in *REACH the largest coordinate. */
static pipit_status check_path(const float *path, size_t count, double *reach) {
  size_t at = 0, steps = 0;
  for (bool closed = true; at < count; at += floats_in_step(path[at]), steps++) {
    if (closed && path[at] != PIPIT_PATH_MOVE) break;
    closed = path[at] == PIPIT_PATH_CLOSE;
  }
  if (at != count) return pipit_fail(PIPIT_ERROR_ARGUMENT, "a malformed path");
  if (steps > PIPIT_MAX_PATH_STEPS)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "a shape has %zu steps; the limit is %d", steps,
                      PIPIT_MAX_PATH_STEPS);
  for (size_t i = 0; i < count; i++)
    *reach = isnan(path[i]) ? INFINITY : fmax(*reach, fabsf(path[i]));
  return PIPIT_OK;
}

static void add_filled(builder *into, const float *path, size_t count) {
  for (const float *step = path; step < path + count; step += floats_in_step(*step)) {
    if (*step == PIPIT_PATH_CLOSE) continue;
    const point at = to_pixels(into, step[1], step[2]);
    if (*step == PIPIT_PATH_MOVE)
      move_to(into, at);
    else if (*step == PIPIT_PATH_CURVE)
      curve_to(into, at, to_pixels(into, step[3], step[4]), to_pixels(into, step[5], step[6]));
    else
      line_to(into, at);
  }
}

static point from_stroker(void *into, const FT_Vector *at) {
  return to_pixels(into, (double)at->x, (double)at->y);
}

static int on_move(const FT_Vector *to, void *into) {
  move_to(into, from_stroker(into, to));
  return 0;
}

static int on_line(const FT_Vector *to, void *into) {
  line_to(into, from_stroker(into, to));
  return 0;
}

static int on_cubic(const FT_Vector *a, const FT_Vector *b, const FT_Vector *to, void *into) {
  curve_to(into, from_stroker(into, a), from_stroker(into, b), from_stroker(into, to));
  return 0;
}

static bool ends_closed(const float *step, const float *end) {
  do step += floats_in_step(*step);
  while (step < end && *step != PIPIT_PATH_MOVE && *step != PIPIT_PATH_CLOSE);
  return step < end && *step == PIPIT_PATH_CLOSE;
}

/* A contour that never leaves its first point is left out, since FreeType cannot end one. */
static FT_Error trace(FT_Stroker stroker, const float *path, size_t count, double unit) {
  FT_Error error = 0;
  FT_Vector start = {0};
  bool begun = false, closed = false;
  for (const float *step = path; !error && step < path + count; step += floats_in_step(*step)) {
    FT_Vector at[3] = {0};
    bool moves = false;
    for (size_t i = 0; i < floats_in_step(*step) / 2; i++) {
      at[i] = (FT_Vector){lround(step[1 + 2 * i] / unit), lround(step[2 + 2 * i] / unit)};
      moves |= labs(at[i].x - start.x) > 2 || labs(at[i].y - start.y) > 2;
    }
    if (*step == PIPIT_PATH_MOVE) {
      if (begun) error = FT_Stroker_EndSubPath(stroker);
      begun = false;
      start = at[0];
      closed = ends_closed(step, path + count);
    } else if (*step != PIPIT_PATH_CLOSE && (begun || moves)) {
      if (!begun) FT_Stroker_BeginSubPath(stroker, &start, !closed);
      begun = true;
      error = *step == PIPIT_PATH_CURVE ? FT_Stroker_CubicTo(stroker, &at[0], &at[1], &at[2])
                                        : FT_Stroker_LineTo(stroker, &at[0]);
    }
  }
  return begun && !error ? FT_Stroker_EndSubPath(stroker) : error;
}

static FT_Error add_stroked(const pipit_rasterizer *with, builder *into, const float *path,
                            size_t count, const pipit_brush *brush, double reach) {
  static const FT_Stroker_LineJoin joins[] = {FT_STROKER_LINEJOIN_MITER_FIXED,
                                              FT_STROKER_LINEJOIN_ROUND, FT_STROKER_LINEJOIN_BEVEL};
  static const FT_Stroker_LineCap caps[] = {FT_STROKER_LINECAP_BUTT, FT_STROKER_LINECAP_ROUND,
                                            FT_STROKER_LINECAP_SQUARE};
  const pipit_affine m = into->transform;
  const double zoom = fmaxf(hypotf(m.a, m.b), hypotf(m.c, m.d));
  into->unit = fmax(1 / (zoom * 256), (reach + brush->width) / STROKER_RANGE);
  if (!isfinite(into->unit)) return 0;
  FT_Stroker_Set(with->stroker, lround(brush->width / 2 / into->unit), caps[brush->cap],
                 joins[brush->join], MITER_LIMIT << 16);
  FT_UInt points = 0, contours = 0;
  FT_Outline border;
  FT_Error error = trace(with->stroker, path, count, into->unit);
  if (!error) error = FT_Stroker_GetCounts(with->stroker, &points, &contours);
  if (!error) error = FT_Outline_New(with->library, points, (FT_Int)contours, &border);
  if (error) return error;
  border.n_points = border.n_contours = 0;
  FT_Stroker_Export(with->stroker, &border);
  error = FT_Outline_Decompose(
      &border, &(FT_Outline_Funcs){.move_to = on_move, .line_to = on_line, .cubic_to = on_cubic},
      into);
  FT_Outline_Done(with->library, &border);
  return error;
}

static FT_Error finish(FT_Library library, builder *from, FT_Outline *out) {
  close_contour(from);
  if (from->lost) from->points.count = from->ends.count = 0;
  const FT_Error error = FT_Outline_New(library, from->points.count, (FT_Int)from->ends.count, out);
  for (uint32_t i = 0; !error && i < from->points.count; i++) {
    out->points[i] = from->points.items[i];
    out->tags[i] = from->tags.items[i];
  }
  for (uint32_t i = 0; !error && i < from->ends.count; i++)
    out->contours[i] = (short)from->ends.items[i];
  return error;
}

pipit_status pipit_outline_make(pipit_rasterizer *rasterizer, const float *path, size_t count,
                                const pipit_brush *brush, pipit_affine transform, pipit_bounds view,
                                FT_Outline *out) {
  double reach = 0;
  const pipit_status status = check_path(path, count, &reach);
  if (status != PIPIT_OK) return status;
  if ((!rasterizer->library && FT_Init_FreeType(&rasterizer->library)) ||
      (!rasterizer->stroker && FT_Stroker_New(rasterizer->library, &rasterizer->stroker)))
    return pipit_fail(PIPIT_ERROR_PLATFORM, "FreeType could not start");

  builder built = {.transform = transform, .unit = 1, .view = view};
  FT_Error error = 0;
  if (brush->width > 0)
    error = add_stroked(rasterizer, &built, path, count, brush, reach);
  else
    add_filled(&built, path, count);
  if (!error) error = finish(rasterizer->library, &built, out);
  free(built.points.items);
  free(built.tags.items);
  free(built.ends.items);
  if (error) return pipit_fail(PIPIT_ERROR_ARGUMENT, "a shape is too intricate; draw it in parts");
  if (brush->even_odd && !(brush->width > 0)) out->flags |= FT_OUTLINE_EVEN_ODD_FILL;
  return PIPIT_OK;
}

void pipit_rasterizer_release(pipit_rasterizer *rasterizer) {
  FT_Stroker_Done(rasterizer->stroker);
  if (rasterizer->library) FT_Done_FreeType(rasterizer->library);
  *rasterizer = (pipit_rasterizer){0};
}
