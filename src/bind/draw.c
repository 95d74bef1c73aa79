/* draw.c: the renderer, for Scheme.  Colours are 0xRRGGBBAA. */
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "world/fields.h"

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

PRIMITIVE(begin_view, "%begin-view!", 2, (SCM view, SCM background),
          "Draw from now on through VIEW, an f32vector: an area and then an affine transform.") {
  struct {
    pipit_rect area;
    pipit_affine to_screen;
  } parts;
  memcpy(&parts, pipit_to_bytes(view, sizeof parts), sizeof parts);
  pipit_gfx_begin_view(pipit_runtime_gfx(), parts.area, parts.to_screen,
                       pipit_to_color(background));
  return SCM_UNSPECIFIED;
}

static const pipit_canvas *finished_canvas(void) {
  pipit_gfx *const gfx = pipit_runtime_gfx();
  if (!gfx->canvas.framebuffer) pipit_raise("no frame has been drawn");
  pipit_batch_flush(&gfx->batch);
  return &gfx->canvas;
}

PRIMITIVE(present_frame, "%present-frame!", 0, (void),
          "Copy the frame to the window, and draw there from now on, in the window's units.") {
  const pipit_letterbox box = pipit_window_letterbox(pipit_runtime_window());
  pipit_canvas_present(finished_canvas(), box.pixels, pipit_letterbox_area(&box));
  pipit_gfx_begin_overlay(pipit_runtime_gfx(), box.window, box.pixels);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(swap, "%swap!", 0, (void), "Show what has been drawn in the window.") {
  pipit_batch_flush(&pipit_runtime_gfx()->batch);
  pipit_window_swap(pipit_runtime_window());
  return SCM_UNSPECIFIED;
}

PRIMITIVE(frame_size, "%frame-size", 0, (void), "Return (WIDTH HEIGHT) of the last frame drawn.") {
  const pipit_size size = pipit_runtime_gfx()->canvas.size;
  return scm_list_2(scm_from_int32(size.width), scm_from_int32(size.height));
}

static SCM read_canvas(const pipit_canvas *canvas) {
  const SCM pixels = scm_c_make_bytevector(pipit_image_bytes(canvas->size));
  pipit_canvas_read(canvas, (uint8_t *)SCM_BYTEVECTOR_CONTENTS(pixels));
  return scm_list_3(scm_from_int32(canvas->size.width), scm_from_int32(canvas->size.height),
                    pixels);
}

PRIMITIVE(frame_pixels, "%frame-pixels", 0, (void),
          "Return (WIDTH HEIGHT PIXELS) of the last frame.") {
  return read_canvas(finished_canvas());
}

PRIMITIVE(window_pixels, "%window-pixels", 0, (void),
          "Return (WIDTH HEIGHT PIXELS) of what the next %swap! would show.") {
  finished_canvas();
  return read_canvas(
      &(pipit_canvas){.size = pipit_window_letterbox(pipit_runtime_window()).pixels});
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
  const pipit_sprite sprite =
      pipit_fields_sprite(&(pipit_fields){.source = pipit_to_rect(x, y, width, height),
                                          .origin_x = scm_to_double(origin_x),
                                          .origin_y = scm_to_double(origin_y),
                                          .flags = scm_to_uint8(flags)});
  pipit_gfx *const gfx = pipit_runtime_gfx();
  const pipit_texture_data *const texture =
      pipit_texture_get(&gfx->textures, (pipit_texture){scm_to_uint32(handle)});
  if (!texture) pipit_raise("stale texture");
  pipit_gfx_draw_sprite(gfx, texture, &sprite);
  return SCM_UNSPECIFIED;
}
