#include "gfx/gfx.h"

#include "base/log.h"

#include <glad/gl.h>
#include <stdlib.h>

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
  const pipit_status status = pipit_batch_init(&gfx->batch);
  if (status == PIPIT_OK)
    *out = gfx;
  else
    pipit_gfx_destroy(gfx);
  return status;
}

void pipit_gfx_destroy(pipit_gfx *gfx) {
  if (!gfx) return;
  pipit_batch_release(&gfx->batch);
  pipit_canvas_release(&gfx->canvas);
  pipit_textures_clear(&gfx->textures);
  free(gfx);
}

static void set_target(pipit_gfx *gfx, pipit_size units, pipit_size pixels) {
  gfx->batch.target = pixels;
  gfx->pixels_per_unit = (pipit_point){(float)pixels.width / (float)units.width,
                                       (float)pixels.height / (float)units.height};
}

void pipit_gfx_begin_overlay(pipit_gfx *gfx, pipit_size units, pipit_size pixels) {
  pipit_batch_flush(&gfx->batch);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glViewport(0, 0, pixels.width, pixels.height);
  set_target(gfx, units, pixels);
}

pipit_status pipit_gfx_begin_frame(pipit_gfx *gfx, pipit_size game, pipit_size pixels,
                                   pipit_color background) {
  pipit_batch_flush(&gfx->batch);
  const pipit_status status = pipit_canvas_bind(&gfx->canvas, pixels);
  if (status != PIPIT_OK) return status;
  set_target(gfx, game, pixels);
  const float alpha = background.alpha;
  glDisable(GL_SCISSOR_TEST);
  glClearColor(background.red * alpha, background.green * alpha, background.blue * alpha, alpha);
  glClear(GL_COLOR_BUFFER_BIT);
  return PIPIT_OK;
}

/* Edges are rounded, not sizes, so that neighbouring views meet without a gap. */
static float snap_edge(float edge, int32_t limit) {
  return pipit_min(pipit_max(roundf(edge), 0), (float)limit);
}

void pipit_gfx_begin_view(pipit_gfx *gfx, pipit_rect area, pipit_affine to_screen,
                          pipit_color background) {
  pipit_batch_flush(&gfx->batch);
  const pipit_affine to_canvas = {.a = gfx->pixels_per_unit.x, .d = gfx->pixels_per_unit.y};
  const pipit_bounds exact = pipit_affine_bounds(pipit_affine_of_rect(to_canvas, area));
  const pipit_size size = gfx->batch.target;
  const pipit_bounds clip = {snap_edge(exact.left, size.width), snap_edge(exact.top, size.height),
                             snap_edge(exact.right, size.width),
                             snap_edge(exact.bottom, size.height)};
  gfx->clip = clip;
  glEnable(GL_SCISSOR_TEST);
  glScissor((GLint)clip.left, size.height - (GLint)clip.bottom, (GLsizei)(clip.right - clip.left),
            (GLsizei)(clip.bottom - clip.top));

  pipit_gfx_reset_pen(gfx, (pipit_pen){PIPIT_IDENTITY, PIPIT_WHITE, PIPIT_BLEND_ALPHA});
  if (background.alpha > 0)
    pipit_gfx_fill_rect(gfx, (pipit_rect){0, 0, (float)size.width, (float)size.height}, background);
  gfx->view = gfx->pens[0].transform = pipit_affine_multiply(to_canvas, to_screen);
}

pipit_status pipit_gfx_push_pen(pipit_gfx *gfx, pipit_pose pose, pipit_color tint,
                                pipit_blend blend) {
  if (gfx->pen_depth + 1 == PIPIT_MAX_PEN_DEPTH)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "pens are nested %d deep", PIPIT_MAX_PEN_DEPTH);
  const pipit_pen outer = gfx->pens[gfx->pen_depth++];
  gfx->pens[gfx->pen_depth] =
      (pipit_pen){pipit_affine_multiply(outer.transform, pipit_affine_from_pose(pose)),
                  pipit_color_multiply(outer.color, tint), blend};
  return PIPIT_OK;
}

void pipit_gfx_pop_pen(pipit_gfx *gfx) {
  if (gfx->pen_depth) gfx->pen_depth--;
}

void pipit_gfx_fill_rect(pipit_gfx *gfx, pipit_rect rect, pipit_color color) {
  pipit_pen pen = *pipit_gfx_pen(gfx);
  pen.color = pipit_color_multiply(pen.color, color);
  pipit_quad quad;
  if (pipit_gfx_make_quad(gfx, &pen, rect, (pipit_rect){0}, &quad))
    *pipit_batch_add(&gfx->batch, NULL, pen.blend) = quad;
}

void pipit_gfx_draw_sprite(pipit_gfx *gfx, const pipit_texture_data *texture,
                           const pipit_sprite *sprite) {
  const pipit_pen *const pen = pipit_gfx_pen(gfx);
  pipit_rect source;
  const pipit_rect rect = pipit_sprite_rect(sprite, texture->size, &source);
  pipit_quad quad;
  if (pipit_gfx_make_quad(gfx, pen, rect, source, &quad))
    *pipit_batch_add(&gfx->batch, texture, pen->blend) = quad;
}
