#include "text/typesetter.h"

#include "base/sort.h"
#include "text/hash.h"

#include <stdlib.h>

typedef struct pipit_kept_layout {
  pipit_layout layout;
  size_t length;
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
      forget(typesetter, &typesetter->seen[set][way].kept);
  pipit_layout_release(&typesetter->latest);
  pipit_layout_release(&typesetter->plain);
  free(typesetter->latest_text.items);
  memset(&typesetter->latest_text, 0, sizeof typesetter->latest_text);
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

static bool same_text(const uint32_t *a, size_t a_length, const uint32_t *b, size_t b_length) {
  return a_length == b_length && (!a_length || memcmp(a, b, a_length * sizeof *a) == 0);
}

static pipit_status make_latest(pipit_typesetter *typesetter, const uint32_t *text, size_t length,
                                const pipit_text_style *style) {
  const pipit_status status = pipit_layout_set(&typesetter->latest, text, length, style);
  if (status != PIPIT_OK) return status;
  typesetter->latest_text.count = 0;
  for (size_t i = 0; i < length; i++) PIPIT_PUSH(typesetter->latest_text, text[i]);
  typesetter->layouts_made++;
  return PIPIT_OK;
}

static kept_layout *keep_latest(pipit_typesetter *typesetter) {
  const size_t length = typesetter->latest_text.count;
  kept_layout *const kept = pipit_allocate(sizeof *kept + length * sizeof *kept->text);
  kept->layout = pipit_layout_copy(&typesetter->latest);
  kept->length = length;
  if (length) memcpy(kept->text, typesetter->latest_text.items, length * sizeof *kept->text);
  if (typesetter->bytes + bytes_of(kept) > PIPIT_LAYOUT_BYTES) forget_all(typesetter);
  typesetter->bytes += bytes_of(kept);
  return kept;
}

static void move_to_front(pipit_seen_text *set, uint32_t way, pipit_seen_text seen) {
  for (; way > 0; way--) set[way] = set[way - 1];
  set[0] = seen;
}

pipit_status pipit_typeset(pipit_typesetter *typesetter, const uint32_t *text, size_t length,
                           const pipit_text_style *style, const pipit_layout **out) {
  *out = &typesetter->plain;
  if (pipit_layout_set_plain(&typesetter->plain, text, length, style)) return PIPIT_OK;
  *out = &typesetter->latest;
  if (typesetter->latest.lines.count &&
      same_text(typesetter->latest_text.items, typesetter->latest_text.count, text, length) &&
      same_style(&typesetter->latest.style, style))
    return PIPIT_OK;

  const uint32_t hash = hash_of(text, length, style);
  pipit_seen_text *const set = typesetter->seen[hash % PIPIT_LAYOUT_SETS];
  uint32_t way = 0;
  while (way < PIPIT_LAYOUT_WAYS - 1 && set[way].hash != hash) way++;
  const bool seen = set[way].hash == hash;
  kept_layout *kept = seen ? set[way].kept : NULL;
  if (!kept || !same_text(kept->text, kept->length, text, length) ||
      !same_style(&kept->layout.style, style)) {
    const pipit_status status = make_latest(typesetter, text, length, style);
    if (status != PIPIT_OK) return status;
    forget(typesetter, &set[way].kept);
    kept = seen ? keep_latest(typesetter) : NULL;
  }
  move_to_front(set, way, (pipit_seen_text){hash, kept});
  if (kept) *out = &kept->layout;
  return PIPIT_OK;
}
