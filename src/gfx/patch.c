#include "gfx/patch.h"

/* STEP is the size at which SOURCE is shown. */
static pipit_status repeat(pipit_gfx *gfx, const pipit_texture_data *texture, pipit_rect source,
                           pipit_point step, pipit_bounds area, pipit_point anchor) {
  const pipit_bounds seen = pipit_gfx_seen(gfx, pipit_gfx_pen(gfx)->transform);
  /* Whole copies are drawn, unless the area ends, so that texels fall as they would anywhere. */
  const double first_column = floor(((double)pipit_max(area.left, seen.left) - anchor.x) / step.x);
  const double first_row = floor(((double)pipit_max(area.top, seen.top) - anchor.y) / step.y);
  const double columns =
      ceil(((double)pipit_min(area.right, seen.right) - anchor.x) / step.x) - first_column;
  const double rows =
      ceil(((double)pipit_min(area.bottom, seen.bottom) - anchor.y) / step.y) - first_row;
  if (!(step.x > 0 && step.y > 0 && columns > 0 && rows > 0 && isfinite(columns * rows)))
    return PIPIT_OK;
  if (columns * rows > PIPIT_MAX_REPEATS)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "a picture would repeat more than %d times in view",
                      PIPIT_MAX_REPEATS);

  const pipit_point texels = {source.width / step.x, source.height / step.y};
  for (int32_t row = 0; row < (int32_t)rows; row++)
    for (int32_t column = 0; column < (int32_t)columns; column++) {
      const float x = (float)(anchor.x + (first_column + column) * step.x);
      const float y = (float)(anchor.y + (first_row + row) * step.y);
      const pipit_rect rect = pipit_rect_of_bounds(
          (pipit_bounds){pipit_max(x, area.left), pipit_max(y, area.top),
                         pipit_min(x + step.x, area.right), pipit_min(y + step.y, area.bottom)});
      const pipit_rect part = {source.x + (rect.x - x) * texels.x,
                               source.y + (rect.y - y) * texels.y, rect.width * texels.x,
                               rect.height * texels.y};
      if (rect.height > 0) pipit_gfx_draw_part(gfx, texture, part, rect);
    }
  return PIPIT_OK;
}

pipit_status pipit_draw_tiled(pipit_gfx *gfx, const pipit_texture_data *texture, pipit_rect source,
                              pipit_bounds area, pipit_point anchor) {
  return repeat(gfx, texture, source, (pipit_point){source.width, source.height}, area, anchor);
}

/* The edges of three slices along one axis. */
typedef struct {
  float source[4], area[4];
} slicing;

static slicing slice(float source, float source_length, float center, float center_length,
                     float area, float area_length) {
  const float before = pipit_min(pipit_max(center, 0), source_length);
  const float after = pipit_max(source_length - before - center_length, 0);
  const float squeeze = before + after > area_length ? area_length / (before + after) : 1;
  return (slicing){
      {source, source + before, source + source_length - after, source + source_length},
      {area, area + before * squeeze, area + area_length - after * squeeze, area + area_length}};
}

pipit_status pipit_draw_nine_patch(pipit_gfx *gfx, const pipit_texture_data *texture,
                                   pipit_rect source, pipit_rect center, pipit_rect area,
                                   bool tiled) {
  const slicing x = slice(source.x, source.width, center.x, center.width, area.x, area.width);
  const slicing y = slice(source.y, source.height, center.y, center.height, area.y, area.height);
  pipit_status status = PIPIT_OK;
  for (int i = 0; i < 9 && status == PIPIT_OK; i++) {
    const int column = i % 3, row = i / 3;
    const pipit_rect part = pipit_rect_of_bounds(
        (pipit_bounds){x.source[column], y.source[row], x.source[column + 1], y.source[row + 1]});
    const pipit_bounds cell = {x.area[column], y.area[row], x.area[column + 1], y.area[row + 1]};
    const pipit_rect rect = pipit_rect_of_bounds(cell);
    if (!(part.height > 0 && rect.width > 0 && rect.height > 0)) continue;
    if (tiled && (column == 1 || row == 1))
      status = repeat(gfx, texture, part,
                      (pipit_point){column == 1 ? part.width : rect.width,
                                    row == 1 ? part.height : rect.height},
                      cell, (pipit_point){rect.x, rect.y});
    else
      pipit_gfx_draw_part(gfx, texture, part, rect);
  }
  return status;
}
