/* gfx.h: the renderer.  It draws a frame into its canvas, one view after another.

   It is handed a loader of GL functions, and the context must be current at every call. */
#pragma once

#include "gfx/batch.h"
#include "gfx/canvas.h"

#define PIPIT_MAX_PEN_DEPTH 64

/* What all drawing passes through. */
typedef struct {
  pipit_affine transform; /* To the canvas's pixels. */
  pipit_color color;
  pipit_blend blend;
} pipit_pen;

typedef struct {
  pipit_rect source;  /* In texels.  With no width, the whole texture. */
  pipit_point origin; /* The texel that lands on (0, 0), */
  bool centered;      /* counted from the centre in place of the top left corner. */
  bool flip_x, flip_y;
} pipit_sprite;

typedef struct {
  pipit_textures textures;
  pipit_canvas canvas;
  pipit_point pixels_per_unit; /* Of the canvas, per pixel of the game. */
  pipit_bounds clip;           /* The current view, in the canvas's pixels. */
  pipit_affine view;           /* From the world to the canvas's pixels. */
  pipit_pen pens[PIPIT_MAX_PEN_DEPTH];
  uint32_t pen_depth; /* The index of the current pen. */
  pipit_batch batch;
} pipit_gfx;

pipit_status pipit_gfx_create(void *(*gl_function)(const char *name), pipit_gfx **out);
void pipit_gfx_destroy(pipit_gfx *gfx);

/* Starts a frame of a game of size GAME, on a canvas of PIXELS that is filled with BACKGROUND. */
pipit_status pipit_gfx_begin_frame(pipit_gfx *gfx, pipit_size game, pipit_size pixels,
                                   pipit_color background);

/* Goes on drawing in the window itself, which is UNITS and PIXELS large. */
void pipit_gfx_begin_overlay(pipit_gfx *gfx, pipit_size units, pipit_size pixels);

/* Confines drawing to AREA of the game's screen, paints BACKGROUND over it, and looks through
   TO_SCREEN, which maps the world to that screen. */
void pipit_gfx_begin_view(pipit_gfx *gfx, pipit_rect area, pipit_affine to_screen,
                          pipit_color background);

/* Drops every pushed pen, and draws with PEN from now on. */
static inline void pipit_gfx_reset_pen(pipit_gfx *gfx, pipit_pen pen) {
  gfx->pens[gfx->pen_depth = 0] = pen;
}

static inline const pipit_pen *pipit_gfx_pen(const pipit_gfx *gfx) {
  return &gfx->pens[gfx->pen_depth];
}

/* Draws through POSE and TINT as well, and with BLEND, until the matching pop. */
pipit_status pipit_gfx_push_pen(pipit_gfx *gfx, pipit_pose pose, pipit_color tint,
                                pipit_blend blend);
void pipit_gfx_pop_pen(pipit_gfx *gfx);

/* These draw through the current pen. */
void pipit_gfx_fill_rect(pipit_gfx *gfx, pipit_rect rect, pipit_color color);
void pipit_gfx_draw_sprite(pipit_gfx *gfx, const pipit_texture_data *texture,
                           const pipit_sprite *sprite);

/* Where SPRITE lies in its own coordinates, mirrored if it is flipped.  Stores in *SOURCE the
   texels that it shows. */
static inline pipit_rect pipit_sprite_rect(const pipit_sprite *sprite, pipit_size texture,
                                           pipit_rect *source) {
  *source = sprite->source.width > 0
                ? sprite->source
                : (pipit_rect){0, 0, (float)texture.width, (float)texture.height};
  const float width = source->width, height = source->height;
  const float x = -sprite->origin.x - (sprite->centered ? width / 2 : 0);
  const float y = -sprite->origin.y - (sprite->centered ? height / 2 : 0);
  return (pipit_rect){sprite->flip_x ? x + width : x, sprite->flip_y ? y + height : y,
                      sprite->flip_x ? -width : width, sprite->flip_y ? -height : height};
}

/* Makes *OUT the quad that shows SOURCE on RECT through PEN.  Returns false if none of it would be
   in the view.  Inline, as this runs for each sprite in each frame. */
static inline bool pipit_gfx_make_quad(const pipit_gfx *gfx, const pipit_pen *pen, pipit_rect rect,
                                       pipit_rect source, pipit_quad *out) {
  const pipit_affine placement = pipit_affine_of_rect(pen->transform, rect);
  const float alpha = pipit_saturate(pen->color.alpha) * 255;
  out->placement = placement;
  out->source = source;
  /* Tints come from bytes, so only alpha can be out of range. */
  out->color[0] = (uint8_t)(pen->color.red * alpha + 0.5F);
  out->color[1] = (uint8_t)(pen->color.green * alpha + 0.5F);
  out->color[2] = (uint8_t)(pen->color.blue * alpha + 0.5F);
  out->color[3] = (uint8_t)(alpha + 0.5F);
  return pipit_bounds_overlap(pipit_affine_bounds(placement), gfx->clip);
}
