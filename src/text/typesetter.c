#include "text/typesetter.h"

#include "base/sort.h"
#include "text/hash.h"

#include <stdlib.h>

typedef struct pipit_kept_layout {
  pipit_layout layout;
  size_t length;
  uint32_t hash;
  uint32_t text[];
} kept_layout;

static size_t bytes_of(const kept_layout *kept) {
  return sizeof *kept + kept->length * sizeof *kept->text +
         kept->layout.glyphs.capacity * sizeof(pipit_glyph) +
         kept->layout.lines.capacity * sizeof(pipit_line);
}

static void forget(pipit_typesetter *typesetter, kept_layout **slot) {
  if (!*slot) return;
  typesetter->bytes -= bytes_of(*slot);
  pipit_layout_release(&(*slot)->layout);
  free(*slot);
  *slot = NULL;
}

static void forget_all(pipit_typesetter *typesetter) {
  for (uint32_t set = 0; set < PIPIT_LAYOUT_SETS; set++)
    for (uint32_t way = 0; way < PIPIT_LAYOUT_WAYS; way++)
      forget(typesetter, &typesetter->layouts[set][way]);
}

pipit_status pipit_typesetter_open(pipit_typesetter *typesetter, const uint8_t *file, size_t length,
                                   pipit_font_handle *out) {
  pipit_font *font = NULL;
  const pipit_status status = pipit_font_create(file, length, &font);
  return status == PIPIT_OK ? pipit_typesetter_add(typesetter, font, out) : status;
}

pipit_status pipit_typesetter_add(pipit_typesetter *typesetter, pipit_font *font,
                                  pipit_font_handle *out) {
  out->id = pipit_pool_add(&typesetter->fonts, font);
  if (out->id) return PIPIT_OK;
  pipit_font_destroy(font);
  return pipit_fail(PIPIT_ERROR_ARGUMENT, "too many fonts");
}

void pipit_typesetter_close(pipit_typesetter *typesetter, pipit_font_handle font) {
  forget_all(typesetter);
  pipit_font_destroy(pipit_pool_remove(&typesetter->fonts, font.id));
}

static void destroy_font(void *font) { pipit_font_destroy(font); }

void pipit_typesetter_clear(pipit_typesetter *typesetter) {
  forget_all(typesetter);
  pipit_pool_clear(&typesetter->fonts, destroy_font);
}

static uint32_t hash_of(const uint32_t *text, size_t length, const pipit_text_style *style) {
  uint32_t hash = pipit_hash(style->crisp, (uint32_t)pipit_float_key(style->size));
  hash = pipit_hash(hash, (uint32_t)pipit_float_key(style->width));
  hash = pipit_hash(hash, (uint32_t)pipit_float_key(style->line_spacing));
  for (uint32_t i = 0; i < style->font_count && i < PIPIT_MAX_FONTS; i++)
    hash = pipit_hash(hash, style->fonts[i]->serial);
  for (size_t i = 0; i < length; i++) hash = pipit_hash(hash, text[i]);
  return hash;
}

static bool same_style(const pipit_text_style *a, const pipit_text_style *b) {
  if (a->size != b->size || a->width != b->width || a->line_spacing != b->line_spacing ||
      a->crisp != b->crisp || a->font_count != b->font_count)
    return false;
  for (uint32_t i = 0; i < a->font_count; i++)
    if (a->fonts[i] != b->fonts[i]) return false;
  return true;
}

static const pipit_layout *move_to_front(kept_layout **set, uint32_t way) {
  kept_layout *const kept = set[way];
  for (; way > 0; way--) set[way] = set[way - 1];
  set[0] = kept;
  return &kept->layout;
}

pipit_status pipit_typeset(pipit_typesetter *typesetter, const uint32_t *text, size_t length,
                           const pipit_text_style *style, const pipit_layout **out) {
  const uint32_t hash = hash_of(text, length, style);
  kept_layout **const set = typesetter->layouts[hash % PIPIT_LAYOUT_SETS];
  for (uint32_t way = 0; way < PIPIT_LAYOUT_WAYS && set[way]; way++) {
    const kept_layout *const old = set[way];
    if (old->hash == hash && old->length == length && same_style(&old->layout.style, style) &&
        memcmp(old->text, text, length * sizeof *text) == 0) {
      *out = move_to_front(set, way);
      return PIPIT_OK;
    }
  }

  pipit_layout layout;
  const pipit_status status = pipit_layout_create(text, length, style, &layout);
  if (status != PIPIT_OK) return status;
  kept_layout *const kept = pipit_allocate(sizeof *kept + length * sizeof *text);
  kept->layout = layout;
  kept->length = length;
  kept->hash = hash;
  memcpy(kept->text, text, length * sizeof *text);

  const uint32_t oldest = PIPIT_LAYOUT_WAYS - 1;
  forget(typesetter, &set[oldest]);
  if (typesetter->bytes + bytes_of(kept) > PIPIT_LAYOUT_BYTES) forget_all(typesetter);
  typesetter->bytes += bytes_of(kept);
  typesetter->layouts_made++;
  set[oldest] = kept;
  *out = move_to_front(set, oldest);
  return PIPIT_OK;
}
