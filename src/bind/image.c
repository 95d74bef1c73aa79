/* image.c: image files and textures, for Scheme. */
#include "bind/primitive.h"
#include "bind/runtime.h"

#include <stdlib.h>

static pipit_image to_image(SCM width, SCM height, SCM pixels) {
  const pipit_size size = pipit_to_size(width, height);
  return (pipit_image){size, pipit_to_bytes(pixels, pipit_image_bytes(size))};
}

/* Frees BYTES. */
static SCM take_bytevector(uint8_t *bytes, size_t length) {
  scm_dynwind_begin(0);
  scm_dynwind_free(bytes);
  const SCM copy = pipit_from_bytes(bytes, length);
  scm_dynwind_end();
  return copy;
}

PRIMITIVE(decode_image, "%decode-image", 1, (SCM file),
          "Return (WIDTH HEIGHT PIXELS) from the bytevector FILE, or a string that says why not.") {
  const size_t length = scm_c_bytevector_length(file);
  pipit_image image;
  const pipit_status status = pipit_image_decode(pipit_to_bytes(file, length), length, &image);
  scm_remember_upto_here_1(file);
  if (status != PIPIT_OK) return pipit_from_text(pipit_last_error());
  return scm_list_3(scm_from_int32(image.size.width), scm_from_int32(image.size.height),
                    take_bytevector(image.pixels, pipit_image_bytes(image.size)));
}

PRIMITIVE(encode_image, "%encode-image", 3, (SCM width, SCM height, SCM pixels),
          "Return a PNG file of PIXELS, as a bytevector.") {
  const pipit_image image = to_image(width, height, pixels);
  uint8_t *file = NULL;
  size_t length = 0;
  pipit_check(pipit_image_encode(&image, &file, &length));
  scm_remember_upto_here_1(pixels);
  return take_bytevector(file, length);
}

PRIMITIVE(count_differences, "%count-differences", 3, (SCM a, SCM b, SCM tolerance),
          "Return how many pixels of the bytevectors A and B differ by more than TOLERANCE.") {
  const size_t bytes = scm_c_bytevector_length(a);
  return scm_from_size_t(pipit_count_differences(pipit_to_bytes(a, bytes), pipit_to_bytes(b, bytes),
                                                 bytes, scm_to_uint8(tolerance)));
}

PRIMITIVE(upload_texture, "%upload-texture!", 5,
          (SCM handle, SCM width, SCM height, SCM pixels, SCM linear),
          "Put PIXELS in the texture HANDLE, or in a new one if that is 0.  Return its handle.") {
  const pipit_image image = to_image(width, height, pixels);
  pipit_texture texture = {scm_to_uint32(handle)};
  pipit_gfx *const gfx = pipit_runtime_gfx();
  pipit_batch_flush(&gfx->batch);
  pipit_check(pipit_texture_upload(&gfx->textures, &image, scm_is_true(linear), &texture));
  scm_remember_upto_here_1(pixels);
  return scm_from_uint32(texture.id);
}

PRIMITIVE(destroy_texture, "%destroy-texture!", 1, (SCM handle), "Free the texture HANDLE.") {
  const pipit_texture texture = {scm_to_uint32(handle)};
  pipit_gfx *const gfx = pipit_runtime_gfx();
  pipit_batch_flush(&gfx->batch);
  pipit_texture_destroy(&gfx->textures, texture);
  return SCM_UNSPECIFIED;
}
