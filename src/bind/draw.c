/* draw.c: the renderer, for Scheme.  Colours are 0xRRGGBBAA. */
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "gfx/patch.h"
#include "world/fields.h"

static const pipit_texture_data *to_texture(SCM handle) {
  const pipit_texture_data *const texture =
      pipit_texture_get(&pipit_runtime_gfx()->textures, (pipit_texture){scm_to_uint32(handle)});
  if (!texture) pipit_raise("stale texture");
  return texture;
}

PRIMITIVE(begin_frame, "%begin-frame!", 2, (SCM background, SCM at_game_size),
          "Start a frame, at the window's resolution unless AT-GAME-SIZE or scaled wholly.") {
  const pipit_letterbox box = pipit_window_letterbox(pipit_runtime_window());
  const pipit_pixel_rect area = pipit_letterbox_area(&box);
  const pipit_size pixels =
      box.whole || scm_is_true(at_game_size) ? box.game : (pipit_size){area.width, area.height};
  pipit_check(
      pipit_gfx_begin_frame(pipit_runtime_gfx(), box.game, pixels, pipit_to_color(background)));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(begin_view, "%begin-view!", 4, (SCM view, SCM background, SCM canvas, SCM snaps),
          "Draw from now on through VIEW, an f32vector: an area and then an affine transform.\n"
          "Unless CANVAS is 0, it gets the picture.") {
  pipit_view whole = {.background = pipit_to_color(background),
                      .canvas = {scm_to_uint32(canvas)},
                      .snaps = scm_is_true(snaps)};
  const size_t size = offsetof(pipit_view, background);
  memcpy(&whole, pipit_to_bytes(view, size), size);
  pipit_check(pipit_gfx_begin_view(pipit_runtime_gfx(), &whole));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(swap, "%swap!", 0, (void), "Show what has been drawn in the window.") {
  pipit_batch_flush(&pipit_runtime_gfx()->batch);
  pipit_window_swap(pipit_runtime_window());
  return SCM_UNSPECIFIED;
}

PRIMITIVE(draw_calls, "%draw-calls", 0, (void), "Return how many draw calls have been made.") {
  return scm_from_uint64(pipit_runtime_gfx()->batch.draw_calls);
}

PRIMITIVE(push_pen, "%push-pen!", 8,
          (SCM x, SCM y, SCM rotation, SCM scale_x, SCM scale_y, SCM tint, SCM alpha, SCM blend),
          "Draw through these as well, until %pop-pen!.  A BLEND of #f keeps the current one.") {
  const pipit_pose pose = {pipit_to_float(x), pipit_to_float(y), pipit_to_float(rotation),
                           pipit_to_float(scale_x), pipit_to_float(scale_y)};
  pipit_color color = pipit_to_color(tint);
  color.alpha *= pipit_saturate(pipit_to_float(alpha));
  pipit_gfx *const gfx = pipit_runtime_gfx();
  const pipit_blend mode =
      scm_is_false(blend) ? pipit_gfx_pen(gfx)->blend
                          : (pipit_blend)scm_to_unsigned_integer(blend, 0, PIPIT_BLEND_MODES - 1);
  pipit_check(pipit_gfx_push_pen(gfx, pose, color, mode));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(clip_pen, "%clip-pen!", 4, (SCM x, SCM y, SCM width, SCM height),
          "Confine the current pen to a rectangle.") {
  pipit_gfx_clip_pen(pipit_runtime_gfx(), pipit_to_rect(x, y, width, height));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(pop_pen, "%pop-pen!", 0, (void), "Undo the last %push-pen!.") {
  pipit_gfx_pop_pen(pipit_runtime_gfx());
  return SCM_UNSPECIFIED;
}

PRIMITIVE(fill_rect, "%fill-rect!", 5, (SCM x, SCM y, SCM width, SCM height, SCM color),
          "Fill a rectangle with COLOR.") {
  pipit_gfx_fill_rect(pipit_runtime_gfx(), pipit_to_rect(x, y, width, height),
                      pipit_to_color(color));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(
    draw_texture, "%draw-texture!", 8,
    (SCM handle, SCM x, SCM y, SCM width, SCM height, SCM origin_x, SCM origin_y, SCM flags),
    "Draw a rectangle of the texture HANDLE, or all if it has no WIDTH, with a node's FLAGS.") {
  const pipit_sprite sprite = pipit_sprite_of(
      scm_to_uint8(flags), &(pipit_look){.source = pipit_to_rect(x, y, width, height),
                                         .origin_x = scm_to_double(origin_x),
                                         .origin_y = scm_to_double(origin_y)});
  pipit_gfx_draw_sprite(pipit_runtime_gfx(), to_texture(handle), &sprite);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(draw_capture, "%draw-capture!", 1, (SCM handle),
          "Draw a canvas that holds a view like this one, pixel for pixel, from (0, 0).") {
  const pipit_texture_data *const texture = to_texture(handle);
  pipit_gfx *const gfx = pipit_runtime_gfx();
  const pipit_point scale = gfx->frame.pixels_per_unit;
  const pipit_rect area = gfx->view_area;
  pipit_gfx_draw_part(
      gfx, texture, (pipit_rect){0, 0, (float)texture->size.width, (float)texture->size.height},
      (pipit_rect){(area.x - gfx->pinned.tx) / scale.x, (area.y - gfx->pinned.ty) / scale.y,
                   area.width / scale.x, area.height / scale.y});
  return SCM_UNSPECIFIED;
}

typedef struct {
  pipit_rect source, area, center;
} patch;

static patch to_patch(SCM floats, const pipit_texture_data *texture) {
  patch parts;
  memcpy(&parts, pipit_to_bytes(floats, sizeof parts), sizeof parts);
  pipit_sprite_rect(&(pipit_sprite){.source = parts.source}, texture->size, &parts.source);
  return parts;
}

PRIMITIVE(draw_nine_patch, "%draw-nine-patch!", 3, (SCM handle, SCM rects, SCM tiled),
          "Draw a texture as a nine-patch.  The f32vector RECTS has its source, area and centre.") {
  const pipit_texture_data *const texture = to_texture(handle);
  const patch parts = to_patch(rects, texture);
  pipit_check(pipit_draw_nine_patch(pipit_runtime_gfx(), texture, parts.source, parts.center,
                                    parts.area, scm_is_true(tiled)));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(draw_tiled, "%draw-tiled!", 2, (SCM handle, SCM rects),
          "Repeat a texture.  RECTS has its source; its area, which has no end along an infinite\n"
          "side; and a rect at whose corner one copy lies.") {
  const pipit_texture_data *const texture = to_texture(handle);
  const patch parts = to_patch(rects, texture);
  const pipit_rect area = parts.area;
  const pipit_bounds bounds = {isinf(area.width) ? -INFINITY : area.x,
                               isinf(area.height) ? -INFINITY : area.y, area.x + area.width,
                               area.y + area.height};
  pipit_check(pipit_draw_tiled(pipit_runtime_gfx(), texture, parts.source, bounds,
                               (pipit_point){parts.center.x, parts.center.y}));
  return SCM_UNSPECIFIED;
}
