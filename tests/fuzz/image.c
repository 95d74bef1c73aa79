/* Image files: our check of each, and stb_image on those that it lets through.
   Sources: gfx/image.c gfx/image_check.c */
#include "gfx/image_check.h"

#include <stdlib.h>

/* Compiled here, so that the fuzzer sees inside it.  Its arithmetic is not ours to mend. */
#define STB_IMAGE_IMPLEMENTATION
#pragma clang attribute push(__attribute__((no_sanitize("undefined"))), apply_to = function)
#include <stb_image.h>
#pragma clang attribute pop

/* A few bytes may rightly decode to a gigabyte, which would take all the fuzzer's time. */
static bool is_large(const uint8_t *bytes, size_t length) {
  int width = 0, height = 0;
  stbi_info_from_memory(bytes, (int)length, &width, &height, NULL);
  return llabs((long long)width * height) > 1 << 18;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  pipit_image_facts facts;
  pipit_image image;
  if (pipit_image_check(bytes, length, &facts) != PIPIT_OK || is_large(bytes, length)) return 0;
  if (pipit_image_decode(bytes, length, &image) != PIPIT_OK) return 0;
  if (image.size.width < 1 || image.size.width > PIPIT_MAX_IMAGE_SIDE) abort();
  if (image.size.height < 1 || image.size.height > PIPIT_MAX_IMAGE_SIDE) abort();
  free(image.pixels);
  return 0;
}
