/* code_image.h: the ELF images in which Guile keeps compiled code.  It unloads none. */
#pragma once

#include <libguile.h>
#include <stdint.h>

/* Guile's own tags of an image's dynamic section. */
typedef enum {
  PIPIT_IMAGE_ROOTS = 0x37146000, /* This and the last are offsets. */
  PIPIT_IMAGE_ROOT_BYTES = 0x37146001,
  PIPIT_IMAGE_FRAME_MAPS = 0x37146004
} pipit_code_image_tag;

/* A procedure that lists the images that are loaded, as bytevectors. */
SCM pipit_code_image_lister(void);

/* The value of TAG in one of those; or zero, as always where the system has no headers for ELF. */
uintptr_t pipit_code_image_entry(const char *bytes, pipit_code_image_tag tag);
