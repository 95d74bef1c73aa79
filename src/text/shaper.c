/* A piece is shaped between two stand-ins for its neighbours.  If any rule of the font so much as
   looks across one of its edges, HarfBuzz marks that edge as unsafe to concatenate. */
#include "text/shaper.h"

#include "text/hash.h"
#include "text/unicode.h"

#include <hb-aat.h>
#include <stdlib.h>

enum { LONGEST_PIECE = 32, SLOTS = 4096, MOST_PIECES = SLOTS / 2, STAND_IN = 0xffff };

/* The edges at which a piece has a neighbour. */
enum { BEFORE = 1, AFTER = 2, BOTH = BEFORE | AFTER };

typedef struct {
  hb_script_t script;
  uint32_t first_character, first_glyph, glyph_count;
  uint8_t length; /* Zero in a vacant slot. */
  uint8_t edges;
  uint8_t safe_edges; /* Those of them across which nothing depends on the neighbour. */
  bool simple;        /* Whether all its characters are. */
} piece;

/* When full, it starts again from empty. */
typedef struct pipit_pieces {
  piece slots[SLOTS];
  uint32_t count;
  PIPIT_ARRAY(uint32_t) characters;
  pipit_shaped_glyphs glyphs; /* Their characters count from the start of the piece. */
} pieces;

pipit_shaper *pipit_shaper_create(hb_font_t *font) {
  pipit_shaper *const shaper = pipit_allocate(sizeof *shaper);
  shaper->font = font;
  shaper->buffer = hb_buffer_create();
  hb_face_t *const face = hb_font_get_face(font);
  /* Apple's state machines do not report what they looked at. */
  if (!hb_aat_layout_has_substitution(face) && !hb_aat_layout_has_positioning(face))
    shaper->pieces = pipit_allocate(sizeof *shaper->pieces);
  return shaper;
}

void pipit_shaper_destroy(pipit_shaper *shaper) {
  if (!shaper) return;
  if (shaper->pieces) {
    free(shaper->pieces->characters.items);
    free(shaper->pieces->glyphs.items);
  }
  free(shaper->pieces);
  free(shaper->glyphs.items);
  hb_buffer_destroy(shaper->buffer);
  hb_font_destroy(shaper->font);
  free(shaper);
}

static void call_harfbuzz(pipit_shaper *shaper, const pipit_text_run *run,
                          hb_buffer_flags_t flags) {
  hb_buffer_t *const buffer = shaper->buffer;
  hb_buffer_clear_contents(buffer);
  hb_buffer_set_flags(buffer, flags);
  hb_buffer_add_utf32(buffer, run->text, (int)run->length, run->start,
                      (int)(run->end - run->start));
  hb_buffer_set_direction(buffer, run->backwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, run->script);
  hb_shape(shaper->font, buffer, NULL, 0);
  shaper->calls++;
}

/* Adds to GLYPHS those in BUFFER for the characters from START to END, renumbered from FIRST. */
static void take_glyphs(hb_buffer_t *buffer, uint32_t start, uint32_t end, uint32_t first,
                        pipit_shaped_glyphs *glyphs) {
  unsigned count = 0;
  const hb_glyph_info_t *const infos = hb_buffer_get_glyph_infos(buffer, &count);
  const hb_glyph_position_t *const places = hb_buffer_get_glyph_positions(buffer, NULL);
  for (unsigned i = 0; places && i < count; i++)
    if (infos[i].cluster >= start && infos[i].cluster < end)
      PIPIT_PUSH(*glyphs,
                 (pipit_shaped_glyph){infos[i].codepoint, infos[i].cluster - start + first,
                                      places[i].x_advance, places[i].x_offset, places[i].y_offset});
}

const pipit_shaped_glyphs *pipit_shape_whole_run(pipit_shaper *shaper, const pipit_text_run *run) {
  call_harfbuzz(shaper, run, HB_BUFFER_FLAG_DEFAULT);
  shaper->glyphs.count = 0;
  take_glyphs(shaper->buffer, run->start, run->end, run->start, &shaper->glyphs);
  return &shaper->glyphs;
}

static bool is_safe_before(hb_buffer_t *buffer, uint32_t character) {
  unsigned count = 0;
  const hb_glyph_info_t *const infos = hb_buffer_get_glyph_infos(buffer, &count);
  for (unsigned i = 0; i < count; i++)
    if (infos[i].cluster == character)
      return !(hb_glyph_info_get_glyph_flags(&infos[i]) & HB_GLYPH_FLAG_UNSAFE_TO_CONCAT);
  return false;
}

/* Fills in the rest of FRESH, whose script, length and edges are given. */
static void shape_piece(pipit_shaper *shaper, const uint32_t *text, piece *fresh) {
  pieces *const known = shaper->pieces;
  uint32_t padded[LONGEST_PIECE + 2] = {STAND_IN};
  const uint32_t start = fresh->edges & BEFORE ? 1 : 0, end = start + fresh->length;
  const uint32_t length = end + (fresh->edges & AFTER ? 1 : 0);
  fresh->first_character = known->characters.count;
  fresh->simple = true;
  for (uint32_t i = 0; i < fresh->length; i++) {
    PIPIT_PUSH(known->characters, padded[start + i] = text[i]);
    fresh->simple &= pipit_is_simple(text[i]);
  }
  padded[end] = STAND_IN;

  call_harfbuzz(shaper, &(pipit_text_run){padded, length, 0, length, fresh->script, false},
                HB_BUFFER_FLAG_PRODUCE_UNSAFE_TO_CONCAT);
  fresh->first_glyph = known->glyphs.count;
  take_glyphs(shaper->buffer, start, end, 0, &known->glyphs);
  fresh->glyph_count = known->glyphs.count - fresh->first_glyph;
  fresh->safe_edges = fresh->edges & ((is_safe_before(shaper->buffer, start) ? BEFORE : 0) |
                                      (is_safe_before(shaper->buffer, end) ? AFTER : 0));
  known->count++;
}

static bool same_text(const uint32_t *a, const uint32_t *b, uint32_t length) {
  for (uint32_t i = 0; i < length; i++)
    if (a[i] != b[i]) return false;
  return true;
}

/* Returns null if the piece is new and there is no room for it. */
static inline const piece *find_piece(pipit_shaper *shaper, const uint32_t *text, uint32_t length,
                                      hb_script_t script, uint8_t edges) {
  pieces *const known = shaper->pieces;
  uint32_t hash = (uint32_t)script + edges;
  for (uint32_t i = 0; i < length; i++) hash = pipit_hash(hash, text[i]);
  for (;; hash++) {
    piece *const slot = &known->slots[hash % SLOTS];
    if (slot->length == length && slot->script == script && slot->edges == edges &&
        same_text(known->characters.items + slot->first_character, text, length))
      return slot;
    if (slot->length) continue;
    if (known->count == MOST_PIECES) return NULL;
    *slot = (piece){.script = script, .length = (uint8_t)length, .edges = edges};
    shape_piece(shaper, text, slot);
    return slot;
  }
}

static void add_glyphs(pipit_shaper *shaper, const piece *from, uint32_t start) {
  for (uint32_t i = 0; i < from->glyph_count; i++) {
    pipit_shaped_glyph glyph = shaper->pieces->glyphs.items[from->first_glyph + i];
    glyph.character += start;
    PIPIT_PUSH(shaper->glyphs, glyph);
  }
}

/* Adds the glyphs from START to END, unless they turn out to depend on the rest of RUN. */
static bool add_piece(pipit_shaper *shaper, const pipit_text_run *run, uint32_t start,
                      uint32_t end) {
  const uint8_t edges = (start > run->start ? BEFORE : 0) | (end < run->end ? AFTER : 0);
  if (!edges || end - start > LONGEST_PIECE) return false;
  const piece *const found = find_piece(shaper, run->text + start, end - start, run->script, edges);
  if (!found || found->safe_edges != edges) return false;
  add_glyphs(shaper, found, start);
  return true;
}

/* Cuts between any two characters that are each safe by themselves at that edge. */
static bool join_pieces(pipit_shaper *shaper, const pipit_text_run *run) {
  shaper->glyphs.count = 0;
  const piece *last = NULL;
  for (uint32_t start = run->start, at = start; start < run->end; at++) {
    const piece *next = NULL;
    if (at < run->end) {
      next = find_piece(shaper, run->text + at, 1, run->script, BOTH);
      if (!next || !next->simple) return false;
    }
    if (last && (!next || (last->safe_edges & AFTER && next->safe_edges & BEFORE))) {
      if (at - start == 1 && last->safe_edges == BOTH)
        add_glyphs(shaper, last, start);
      else if (!add_piece(shaper, run, start, at))
        return false;
      start = at;
    }
    last = next;
  }
  return true;
}

static void make_room(pieces *known) {
  if (known->count < MOST_PIECES) return;
  memset(known->slots, 0, sizeof known->slots);
  known->count = known->characters.count = known->glyphs.count = 0;
}

void pipit_shape_lone_glyph(pipit_shaper *shaper, uint32_t character, bool latin) {
  pipit_lone_glyph *const lone = &shaper->lone[latin][character];
  lone->known = true;
  if (!shaper->pieces) return;
  make_room(shaper->pieces);
  const piece *const found =
      find_piece(shaper, &character, 1, latin ? HB_SCRIPT_LATIN : HB_SCRIPT_COMMON, BOTH);
  if (!found || found->safe_edges != BOTH || found->glyph_count != 1) return;
  const pipit_shaped_glyph glyph = shaper->pieces->glyphs.items[found->first_glyph];
  *lone = (pipit_lone_glyph){glyph.id, glyph.advance, true, !glyph.x_offset && !glyph.y_offset};
}

/* HarfBuzz has rules of its own for other scripts, which do not all report what they looked at. */
static bool follows_only_the_font(hb_script_t script) {
  return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_LATIN || script == HB_SCRIPT_GREEK ||
         script == HB_SCRIPT_CYRILLIC || script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA ||
         script == HB_SCRIPT_KATAKANA;
}

const pipit_shaped_glyphs *pipit_shape_run(pipit_shaper *shaper, const pipit_text_run *run) {
  pieces *const known = shaper->pieces;
  if (!known || run->backwards || !follows_only_the_font(run->script))
    return pipit_shape_whole_run(shaper, run);
  make_room(known);
  return join_pieces(shaper, run) ? &shaper->glyphs : pipit_shape_whole_run(shaper, run);
}
