/* packed.h: sheets that are a JSON file and its page images, as Aseprite and TexturePacker export
   them.  The caller reads the file, then loads the pages that it names, and then unpacks. */
#pragma once

#include "sheet/sheet.h"

#define PIPIT_MAX_SHEET_PAGES 256

/* What is left of a frame after trimming. */
typedef struct {
  uint32_t page;
  pipit_pixel_rect source; /* Its corner on the page, and its size when upright. */
  int32_t x, y;            /* In the whole frame. */
  bool turned;             /* A quarter clockwise. */
} pipit_cutout;

/* Starts zeroed, and is to be released whether or not anything fails. */
typedef struct {
  pipit_sheet sheet;
  PIPIT_ARRAY(const char *) pages; /* As written; empty if the file names none. */
  PIPIT_ARRAY(pipit_cutout) cutouts;
} pipit_packed;

/* Says in *OUT whether the JSON FILE is meant as a sheet.  May fail if it is not JSON. */
pipit_status pipit_packed_recognize(const uint8_t *file, size_t length, bool *out);

/* Reads all but the atlas. */
pipit_status pipit_packed_read(const uint8_t *file, size_t length, pipit_packed *packed);

/* Makes the atlas from PAGES, of which there is one for each that PACKED names. */
pipit_status pipit_packed_unpack(pipit_packed *packed, const pipit_image *pages);

void pipit_packed_release(pipit_packed *packed);
