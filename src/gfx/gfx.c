#include "gfx/gfx.h"

#include "base/log.h"

#include <glad/gl.h>
#include <stdlib.h>

static const pipit_pen plain_pen = {{.a = 1, .d = 1}, {1, 1, 1, 1}, PIPIT_BLEND_ALPHA};

typedef struct {
  void *(*gl_function)(const char *name);
} loader;

static GLADapiproc load_function(void *data, const char *name) {
  const loader *const source = data;
  return (GLADapiproc)source->gl_function(name);
}

pipit_status pipit_gfx_create(void *(*gl_function)(const char *name), pipit_gfx **out) {
  if (gladLoadGLUserPtr(load_function, &(loader){gl_function}) < GLAD_MAKE_VERSION(3, 3))
    return pipit_fail(PIPIT_ERROR_PLATFORM, "the driver does not offer OpenGL 3.3");
  PIPIT_LOG(DEBUG, "OpenGL %s on %s", glGetString(GL_VERSION), glGetString(GL_RENDERER));
  pipit_gfx *const gfx = pipit_allocate(sizeof *gfx);
  const pipit_status status = pipit_batch_init(&gfx->batch, &gfx->textures, &gfx->shaders);
  if (status == PIPIT_OK)
    *out = gfx;
  else
    pipit_gfx_destroy(gfx);
  return status;
}

void pipit_gfx_destroy(pipit_gfx *gfx) {
  if (!gfx) return;
  pipit_batch_release(&gfx->batch);
  pipit_shaders_clear(&gfx->shaders);
  pipit_textures_clear(&gfx->textures);
  free(gfx);
}

static void use_style(pipit_gfx *gfx, const pipit_style *style) {
  gfx->styles[gfx->pen_depth] = *style;
  gfx->clip = style->clip;
  pipit_batch_set_style(&gfx->batch, style);
}

void pipit_gfx_reset_style(pipit_gfx *gfx, const pipit_style *style) {
  gfx->pen_depth = 0;
  use_style(gfx, style);
}

static pipit_target whole_target(pipit_texture texture, pipit_size units, pipit_size pixels) {
  return (pipit_target){
      texture,
      {0, 0, pixels.width, pixels.height},
      {(float)pixels.width / (float)units.width, (float)pixels.height / (float)units.height}};
}

void pipit_gfx_begin_overlay(pipit_gfx *gfx, pipit_size units, pipit_size pixels) {
  gfx->screen = whole_target((pipit_texture){0}, units, pixels);
}

pipit_status pipit_gfx_begin_frame(pipit_gfx *gfx, pipit_size game, pipit_size pixels,
                                   pipit_color background) {
  pipit_batch_flush(&gfx->batch);
  const pipit_status status =
      pipit_canvas_prepare(&gfx->textures, pixels, false, &gfx->frame.texture);
  if (status != PIPIT_OK) return status;
  gfx->screen = gfx->frame = whole_target(gfx->frame.texture, game, pixels);
  pipit_canvas_clear(pipit_texture_get(&gfx->textures, gfx->frame.texture), background);
  return PIPIT_OK;
}

/* Makes CANVAS hold just the pixels that STYLE draws on, and STYLE draw there. */
static pipit_status capture(pipit_gfx *gfx, pipit_texture canvas, pipit_style *style) {
  const pipit_bounds clip = style->clip;
  const pipit_size size = {(int32_t)pipit_max(clip.right - clip.left, 1),
                           (int32_t)pipit_max(clip.bottom - clip.top, 1)};
  pipit_batch_flush(&gfx->batch);
  const pipit_status status = pipit_canvas_prepare(&gfx->textures, size, false, &canvas);
  if (status != PIPIT_OK) return status;
  pipit_texture_data *const data = pipit_pool_get(&gfx->textures.pool, canvas.id);
  data->density = style->target.pixels_per_unit.x;
  pipit_canvas_clear(data, (pipit_color){0});
  style->target.texture = canvas;
  style->target.area =
      (pipit_pixel_rect){(int32_t)clip.left, (int32_t)clip.top, size.width, size.height};
  return PIPIT_OK;
}

pipit_status pipit_gfx_begin_view(pipit_gfx *gfx, const pipit_view *view) {
  const pipit_target screen = view->canvas.id ? gfx->frame : gfx->screen;
  const pipit_point scale = screen.pixels_per_unit;
  const pipit_affine to_pixels = {.a = scale.x, .d = scale.y};
  pipit_style style = pipit_style_of(screen);
  pipit_style_clip(&style, pipit_affine_of_rect(to_pixels, view->area));
  const pipit_status status = view->canvas.id ? capture(gfx, view->canvas, &style) : PIPIT_OK;
  if (status != PIPIT_OK) return status;

  gfx->view_style = style;
  gfx->view_area = pipit_rect_of_bounds(style.clip);
  gfx->pinned =
      (pipit_affine){scale.x, 0, 0, scale.y, view->area.x * scale.x, view->area.y * scale.y};
  gfx->snaps = view->snaps;
  pipit_gfx_reset_style(gfx, &style);
  pipit_gfx_reset_pen(gfx, plain_pen);
  if (view->background.alpha > 0) pipit_gfx_fill_rect(gfx, gfx->view_area, view->background);
  gfx->view = gfx->plane = gfx->pens[0].transform =
      pipit_affine_multiply(to_pixels, view->to_screen);
  return PIPIT_OK;
}

static pipit_status push(pipit_gfx *gfx, pipit_pen pen, const pipit_style *style) {
  if (gfx->pen_depth + 1 == PIPIT_MAX_PEN_DEPTH)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "pens are nested %d deep", PIPIT_MAX_PEN_DEPTH);
  gfx->pens[++gfx->pen_depth] = pen;
  use_style(gfx, style);
  return PIPIT_OK;
}

pipit_status pipit_gfx_push_pen(pipit_gfx *gfx, pipit_pose pose, pipit_color tint,
                                pipit_blend blend) {
  const pipit_pen *const outer = pipit_gfx_pen(gfx);
  return push(gfx,
              (pipit_pen){pipit_affine_multiply(outer->transform, pipit_affine_from_pose(pose)),
                          pipit_color_multiply(outer->color, tint), blend},
              &gfx->styles[gfx->pen_depth]);
}

pipit_status pipit_gfx_push_canvas(pipit_gfx *gfx, pipit_texture canvas) {
  const pipit_texture_data *const data = pipit_texture_get(&gfx->textures, canvas);
  if (!data || !data->framebuffer) return pipit_fail(PIPIT_ERROR_ARGUMENT, "stale canvas");
  const pipit_style style =
      pipit_style_of((pipit_target){canvas, {0, 0, data->size.width, data->size.height}, {1, 1}});
  return push(gfx, plain_pen, &style);
}

void pipit_gfx_pop_pen(pipit_gfx *gfx) {
  if (gfx->pen_depth) use_style(gfx, &gfx->styles[--gfx->pen_depth]);
}

void pipit_gfx_clip_pen(pipit_gfx *gfx, pipit_rect rect) {
  pipit_style style = gfx->styles[gfx->pen_depth];
  pipit_style_clip(&style, pipit_affine_of_rect(pipit_gfx_pen(gfx)->transform, rect));
  use_style(gfx, &style);
}

void pipit_gfx_shade_pen(pipit_gfx *gfx, pipit_shader shader) {
  pipit_style style = gfx->styles[gfx->pen_depth];
  style.shader = shader;
  use_style(gfx, &style);
}

void pipit_gfx_fill_rect(pipit_gfx *gfx, pipit_rect rect, pipit_color color) {
  pipit_pen pen = *pipit_gfx_pen(gfx);
  pen.color = pipit_color_multiply(pen.color, color);
  pipit_quad quad;
  if (pipit_gfx_make_quad(gfx, &pen, rect, (pipit_rect){0}, &quad))
    *pipit_batch_add(&gfx->batch, NULL, pen.blend) = quad;
}

void pipit_gfx_draw_part(pipit_gfx *gfx, const pipit_texture_data *texture, pipit_rect source,
                         pipit_rect rect) {
  const pipit_pen *const pen = pipit_gfx_pen(gfx);
  pipit_quad quad;
  const pipit_texture_data *const page =
      pipit_texture_get(&gfx->textures, pipit_texture_on_page(texture, &source));
  if (source.width > 0 && pipit_gfx_make_quad(gfx, pen, rect, source, &quad))
    *pipit_batch_add(&gfx->batch, page ? page : texture, pen->blend) = quad;
}

void pipit_gfx_draw_sprite(pipit_gfx *gfx, const pipit_texture_data *texture,
                           const pipit_sprite *sprite) {
  pipit_rect source;
  const pipit_rect rect = pipit_sprite_rect(sprite, texture->size, &source);
  pipit_gfx_draw_part(gfx, texture, source, rect);
}
