/* document.h: one of Tiled's files, be it a map, a tileset or a template, in XML or JSON, as a tree
   of checked and typed values.

   Parts and values have the names of TMX's elements and attributes.  Besides those, a layer has the
   bytes "cells", an embedded image the bytes "file", and a text its "text".  Following a document's
   references to other files is left to the caller. */
#pragma once

#include "map/data.h"
#include "map/schema.h"

typedef struct pipit_tiled_value {
  const char *name;
  pipit_field_type type;
  union {
    const char *text; /* Also of a choice. */
    int64_t integer;  /* Also of a flag or a colour. */
    double number;
    pipit_block block;
  };
  const struct pipit_tiled_value *next;
} pipit_tiled_value;

typedef struct pipit_tiled_part {
  const char *name;
  uint32_t line;
  const pipit_tiled_value *values; /* Only those that the file gives. */
  const struct pipit_tiled_part *first, *next;
} pipit_tiled_part;

/* The tree is in ARENA, which the caller frees whether or not this fails. */
pipit_status pipit_tiled_read(const uint8_t *file, size_t length, pipit_arena *arena,
                              const pipit_tiled_part **root);
