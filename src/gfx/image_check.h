/* image_check.h: a look at an image file before stb_image decodes it.

   stb_image pads a cut-off file with zeros and calls it good, ignores EXIF, and gives terse
   reasons.  A file caught half saved must be refused, or it would replace the good picture. */
#pragma once

#include "gfx/image.h"

typedef struct {
  const char *format; /* Such as "PNG". */
  int orientation;    /* EXIF's, from 1 to 8. */
} pipit_image_facts;

/* Fails unless FILE is whole, of a supported format, and within the limits in image.h. */
pipit_status pipit_image_check(const uint8_t *file, size_t length, pipit_image_facts *out);
