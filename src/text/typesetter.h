/* typesetter.h: the open fonts, by handle, and the layouts that were last made with them.

   Many texts are shown only once, so a layout is kept only when its text is asked for again.  The
   layouts are bounded in number and in bytes, and none outlives one of its fonts. */
#pragma once

#include "base/pool.h"
#include "text/layout.h"

#define PIPIT_LAYOUT_SETS 512
#define PIPIT_LAYOUT_WAYS 8
#define PIPIT_LAYOUT_BYTES (16 << 20)

typedef struct {
  uint32_t id; /* Zero is "none". */
} pipit_font_handle;

typedef struct {
  uint32_t hash;
  struct pipit_kept_layout *kept; /* Null if the text has been seen only once. */
} pipit_seen_text;

/* A zeroed typesetter is empty. */
typedef struct {
  pipit_pool fonts;
  pipit_seen_text seen[PIPIT_LAYOUT_SETS][PIPIT_LAYOUT_WAYS]; /* Latest use first. */
  pipit_layout latest;                                        /* The one last made, and its text. */
  PIPIT_ARRAY(uint32_t) latest_text;
  pipit_layout plain; /* These are made sooner than they could be found, and so are not counted. */
  size_t bytes;
  uint64_t layouts_made;
} pipit_typesetter;

pipit_status pipit_typesetter_open(pipit_typesetter *typesetter, const uint8_t *file, size_t length,
                                   pipit_font_handle *out);

/* Takes over FONT, even if this fails. */
pipit_status pipit_typesetter_add(pipit_typesetter *typesetter, pipit_font *font,
                                  pipit_font_handle *out);
void pipit_typesetter_close(pipit_typesetter *typesetter, pipit_font_handle font);

/* Closes all fonts. */
void pipit_typesetter_clear(pipit_typesetter *typesetter);

/* Null if FONT is stale or "none". */
static inline const pipit_font *pipit_typesetter_font(const pipit_typesetter *typesetter,
                                                      pipit_font_handle font) {
  return pipit_pool_get(&typesetter->fonts, font.id);
}

/* Like pipit_layout_set.  *OUT lasts until TYPESETTER is next changed or asked for a layout. */
pipit_status pipit_typeset(pipit_typesetter *typesetter, const uint32_t *text, size_t length,
                           const pipit_text_style *style, const pipit_layout **out);
