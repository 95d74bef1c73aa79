/* gfx.h: the renderer.  It draws a frame on a canvas, one view after another.

   It is handed a loader of GL functions, and the context must be current at every call. */
#pragma once

#include "gfx/batch.h"
#include "gfx/canvas.h"

#define PIPIT_MAX_PEN_DEPTH 64

/* What all drawing passes through. */
typedef struct {
  pipit_affine transform; /* To the target's pixels. */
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
  pipit_rect area;        /* Of the game's screen. */
  pipit_affine to_screen; /* From the world. */
  pipit_color background;
  pipit_texture canvas; /* Unless "none", it is fitted to the area and gets the picture instead. */
  bool snaps;           /* Nodes are drawn at whole units of the world. */
} pipit_view;

typedef struct {
  pipit_textures textures;
  pipit_shaders shaders;
  pipit_target frame;
  pipit_target screen; /* The frame, or the window. */

  pipit_style view_style;
  pipit_rect view_area; /* In pixels. */
  pipit_affine view;    /* From the world to pixels. */
  pipit_affine plane;   /* The same, with the parallax of the node that is being drawn. */
  pipit_affine pinned;  /* From the units of the game, counted from the view's corner. */
  bool snaps;

  pipit_pen pens[PIPIT_MAX_PEN_DEPTH];
  pipit_style styles[PIPIT_MAX_PEN_DEPTH]; /* One for each pen. */
  uint32_t pen_depth;                      /* The index of the current pen. */
  pipit_bounds clip;                       /* Its style's. */
  pipit_batch batch;
} pipit_gfx;

pipit_status pipit_gfx_create(void *(*gl_function)(const char *name), pipit_gfx **out);
void pipit_gfx_destroy(pipit_gfx *gfx);

/* Starts a frame of a game of size GAME, on a canvas of PIXELS that is filled with BACKGROUND. */
pipit_status pipit_gfx_begin_frame(pipit_gfx *gfx, pipit_size game, pipit_size pixels,
                                   pipit_color background);

/* Has the next views drawn in the window itself, which is UNITS and PIXELS large. */
void pipit_gfx_begin_overlay(pipit_gfx *gfx, pipit_size units, pipit_size pixels);

/* Paints VIEW's background, and draws through VIEW from now on. */
pipit_status pipit_gfx_begin_view(pipit_gfx *gfx, const pipit_view *view);

/* Drops every pushed pen, and draws in STYLE from now on. */
void pipit_gfx_reset_style(pipit_gfx *gfx, const pipit_style *style);

/* Replaces the bottom pen, which is the current one after pipit_gfx_reset_style. */
static inline void pipit_gfx_reset_pen(pipit_gfx *gfx, pipit_pen pen) { gfx->pens[0] = pen; }

static inline const pipit_pen *pipit_gfx_pen(const pipit_gfx *gfx) {
  return &gfx->pens[gfx->pen_depth];
}

/* Draws through POSE and TINT as well, and with BLEND, until the matching pop. */
pipit_status pipit_gfx_push_pen(pipit_gfx *gfx, pipit_pose pose, pipit_color tint,
                                pipit_blend blend);
/* Draws on CANVAS, with a plain pen, until the matching pop. */
pipit_status pipit_gfx_push_canvas(pipit_gfx *gfx, pipit_texture canvas);
void pipit_gfx_pop_pen(pipit_gfx *gfx);

/* What of the coordinates that TO_PIXELS starts from can be seen, with a pixel to spare. */
static inline pipit_bounds pipit_gfx_seen(const pipit_gfx *gfx, pipit_affine to_pixels) {
  const pipit_bounds clip = gfx->clip;
  const pipit_bounds wider = {clip.left - 1, clip.top - 1, clip.right + 1, clip.bottom + 1};
  return pipit_affine_bounds(
      pipit_affine_of_rect(pipit_affine_invert(to_pixels), pipit_rect_of_bounds(wider)));
}

/* These change the current pen, for as long as it lasts. */
void pipit_gfx_clip_pen(pipit_gfx *gfx, pipit_rect rect);
void pipit_gfx_shade_pen(pipit_gfx *gfx, pipit_shader shader);

/* These draw through the current pen. */
void pipit_gfx_fill_rect(pipit_gfx *gfx, pipit_rect rect, pipit_color color);
void pipit_gfx_draw_part(pipit_gfx *gfx, const pipit_texture_data *texture, pipit_rect source,
                         pipit_rect rect);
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
  out->placement = placement;
  out->source = source;
  out->color = pipit_ink_of(pen->color);
  return pipit_bounds_overlap(pipit_affine_bounds(placement), gfx->clip);
}
