/* canvas.c: canvases and the frame, for Scheme.  A canvas is known by its texture's handle. */
#include "bind/primitive.h"
#include "bind/runtime.h"

static const pipit_texture_data *finished(pipit_texture texture) {
  pipit_gfx *const gfx = pipit_runtime_gfx();
  const pipit_texture_data *const canvas = pipit_texture_get(&gfx->textures, texture);
  if (!canvas || !canvas->framebuffer) pipit_raise("nothing has been drawn there");
  pipit_batch_flush(&gfx->batch);
  return canvas;
}

static SCM read_canvas(const pipit_texture_data *canvas) {
  const SCM pixels = scm_c_make_bytevector(pipit_image_bytes(canvas->size));
  pipit_canvas_read(canvas, (uint8_t *)SCM_BYTEVECTOR_CONTENTS(pixels));
  return scm_list_3(scm_from_int32(canvas->size.width), scm_from_int32(canvas->size.height),
                    pixels);
}

PRIMITIVE(make_canvas, "%make-canvas", 3, (SCM width, SCM height, SCM linear),
          "Return the handle of a new, transparent canvas.") {
  const pipit_size size = pipit_to_size(width, height);
  pipit_textures *const textures = &pipit_runtime_gfx()->textures;
  pipit_texture canvas = {0};
  const pipit_status status = pipit_canvas_prepare(textures, size, scm_is_true(linear), &canvas);
  if (status != PIPIT_OK) pipit_texture_destroy(textures, canvas);
  pipit_check(status);
  return scm_from_uint32(canvas.id);
}

PRIMITIVE(clear_canvas, "%clear-canvas!", 2, (SCM handle, SCM color), "Make a canvas all COLOR.") {
  pipit_canvas_clear(finished((pipit_texture){scm_to_uint32(handle)}), pipit_to_color(color));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(push_canvas, "%push-canvas!", 1, (SCM handle), "Draw on a canvas, until %pop-pen!.") {
  pipit_check(pipit_gfx_push_canvas(pipit_runtime_gfx(), (pipit_texture){scm_to_uint32(handle)}));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(canvas_pixels, "%canvas-pixels", 1, (SCM handle),
          "Return (WIDTH HEIGHT PIXELS) of a canvas.") {
  return read_canvas(finished((pipit_texture){scm_to_uint32(handle)}));
}

PRIMITIVE(present_frame, "%present-frame!", 0, (void),
          "Copy the frame to the window, and draw there from now on, in the window's units.") {
  const pipit_letterbox box = pipit_window_letterbox(pipit_runtime_window());
  pipit_gfx *const gfx = pipit_runtime_gfx();
  const pipit_texture_data *const frame = finished(gfx->frame.texture);
  if (pipit_runtime_get()->guest)
    pipit_guest_present(gfx, box.pixels, pipit_letterbox_area(&box));
  else
    pipit_canvas_present(frame, box.pixels, pipit_letterbox_area(&box));
  pipit_gfx_begin_overlay(gfx, box.window, box.pixels);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(frame_size, "%frame-size", 0, (void), "Return (WIDTH HEIGHT) of the last frame drawn.") {
  const pipit_gfx *const gfx = pipit_runtime_gfx();
  const pipit_texture_data *const frame = pipit_texture_get(&gfx->textures, gfx->frame.texture);
  const pipit_size size = frame ? frame->size : (pipit_size){0};
  return scm_list_2(scm_from_int32(size.width), scm_from_int32(size.height));
}

PRIMITIVE(frame_pixels, "%frame-pixels", 0, (void),
          "Return (WIDTH HEIGHT PIXELS) of the last frame.") {
  return read_canvas(finished(pipit_runtime_gfx()->frame.texture));
}

PRIMITIVE(window_pixels, "%window-pixels", 0, (void),
          "Return (WIDTH HEIGHT PIXELS) of what the next %swap! would show.") {
  pipit_batch_flush(&pipit_runtime_gfx()->batch);
  return read_canvas(
      &(pipit_texture_data){.size = pipit_window_letterbox(pipit_runtime_window()).pixels});
}
