/* image.h: pictures in memory, and their files.  Needs no OpenGL. */
#pragma once

#include "base/math2d.h"
#include "base/status.h"

#include <stddef.h>

#define PIPIT_MAX_IMAGE_SIDE 16384
#define PIPIT_MAX_IMAGE_FILE (1 << 30)

typedef struct {
  pipit_size size;
  uint8_t *pixels; /* Straight RGBA, top row first. */
} pipit_image;

static inline size_t pipit_image_bytes(pipit_size size) {
  return (size_t)size.width * (size_t)size.height * 4;
}

/* Decodes a PNG, JPEG, BMP, TGA or the first frame of a GIF, upright, with black wherever it is
   transparent.  The caller frees OUT->pixels. */
pipit_status pipit_image_decode(const uint8_t *file, size_t length, pipit_image *out);

/* Encodes IMAGE as a PNG.  The caller frees *FILE. */
pipit_status pipit_image_encode(const pipit_image *image, uint8_t **file, size_t *length);

/* Counts the pixels, in BYTES of straight RGBA, that differ by more than TOLERANCE in alpha or in a
   colour times alpha. */
size_t pipit_count_differences(const uint8_t *a, const uint8_t *b, size_t bytes, int tolerance);
