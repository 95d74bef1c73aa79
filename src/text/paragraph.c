#include "text/paragraph.h"

#include "text/shaper.h"
#include "text/unicode.h"

#include <fribidi.h>
#include <stdlib.h>

#define SPACES_IN_A_TAB 4

/* Without such a character, all of a paragraph is at level zero. */
static bool affects_direction(uint32_t character) {
  enum { FIRST_HEBREW = 0x590 };
  return character >= FIRST_HEBREW &&
         fribidi_get_bidi_type(character) & (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC |
                                             FRIBIDI_MASK_EXPLICIT | FRIBIDI_MASK_ISOLATE);
}

static void find_levels(pipit_paragraph *paragraph) {
  const size_t count = paragraph->length;
  const FriBidiStrIndex length = (FriBidiStrIndex)count;
  FriBidiCharType *const types = pipit_allocate(count * sizeof *types);
  FriBidiBracketType *const brackets = pipit_allocate(count * sizeof *brackets);
  FriBidiLevel *const levels = pipit_allocate(count * sizeof *levels);
  FriBidiParType direction = FRIBIDI_PAR_ON;
  fribidi_get_bidi_types(paragraph->text, length, types);
  fribidi_get_bracket_types(paragraph->text, length, types, brackets);
  if (fribidi_get_par_embedding_levels_ex(types, brackets, length, &direction, levels)) {
    paragraph->right_to_left = FRIBIDI_IS_RTL(direction);
    for (size_t i = 0; i < count; i++) paragraph->letters[i].level = levels[i];
  }
  free(types);
  free(brackets);
  free(levels);
}

static bool covers(const pipit_font *font, const uint32_t *cluster, uint32_t length) {
  for (uint32_t i = 0; i < length; i++)
    if (!pipit_is_invisible(cluster[i]) && !pipit_font_has(font, cluster[i])) return false;
  return true;
}

/* A cluster stays in one font, since only that font can put its marks in place. */
static uint8_t choose_font(const pipit_text_style *style, const uint32_t *cluster,
                           uint32_t length) {
  for (uint32_t i = 0; i < style->font_count; i++)
    if (covers(style->fonts[i], cluster, length)) return (uint8_t)i;
  return length > 1 ? choose_font(style, cluster, 1) : 0;
}

/* Digits, punctuation and marks have no script of their own, and take that of their neighbours. */
static hb_script_t script_or(uint32_t character, hb_script_t otherwise) {
  if (character < 0x80) return pipit_is_ascii_letter(character) ? HB_SCRIPT_LATIN : otherwise;
  const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
  return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN
             ? otherwise
             : script;
}

static void find_clusters(pipit_paragraph *paragraph) {
  const uint32_t *const text = paragraph->text;
  hb_script_t script = HB_SCRIPT_COMMON;
  for (uint32_t i = 0; i < paragraph->length && script == HB_SCRIPT_COMMON; i++)
    script = script_or(text[i], script);

  uint8_t font = 0;
  for (uint32_t start = 0; start < paragraph->length;) {
    const uint32_t end = pipit_cluster_end(text, paragraph->length, start);
    script = script_or(text[start], script);
    if (!pipit_is_invisible(text[start]))
      font = choose_font(paragraph->style, text + start, end - start);
    paragraph->letters[start].starts_cluster = true;
    for (; start < end; start++) {
      paragraph->letters[start].script = script;
      paragraph->letters[start].font = font;
    }
  }
}

static uint32_t printable(uint32_t character) {
  if (character > 0x10ffff || (character >= 0xd800 && character <= 0xdfff)) return 0xfffd;
  const bool control = character < ' ' || (character >= 0x7f && character < 0xa0);
  return control && character != '\t' ? PIPIT_WORD_JOINER : character;
}

void pipit_paragraph_set(pipit_paragraph *paragraph, const uint32_t *text, uint32_t offset,
                         uint32_t length, const pipit_text_style *style) {
  if (length > paragraph->capacity) {
    pipit_paragraph_release(paragraph);
    *paragraph = (pipit_paragraph){.capacity = length};
    paragraph->text = pipit_allocate(length * sizeof *paragraph->text);
    paragraph->letters = pipit_allocate(length * sizeof *paragraph->letters);
  }
  paragraph->style = style;
  paragraph->offset = offset;
  paragraph->length = length;
  paragraph->right_to_left = false;
  bool bidirectional = false;
  for (uint32_t i = 0; i < length; i++) {
    paragraph->text[i] = printable(text[offset + i]);
    paragraph->letters[i] = (pipit_letter){0};
    bidirectional |= affects_direction(paragraph->text[i]);
  }
  if (bidirectional) find_levels(paragraph);
  find_clusters(paragraph);
}

void pipit_paragraph_release(pipit_paragraph *paragraph) {
  free(paragraph->text);
  free(paragraph->letters);
  free(paragraph->runs.items);
}

float pipit_tab_advance(const pipit_text_style *style, double x) {
  const float space = pipit_style_round(style, style->fonts[0]->space * style->size);
  if (space <= 0) return 0;
  /* A stop that is less than half a space away would not show as a gap. */
  const double stop = (double)space * SPACES_IN_A_TAB;
  return (float)((floor((x + space / 2) / stop) + 1) * stop - x);
}

static uint32_t run_end(const pipit_paragraph *paragraph, uint32_t start, uint32_t limit) {
  const pipit_letter *const first = &paragraph->letters[start];
  uint32_t end = start + 1;
  for (; paragraph->text[start] != '\t' && end < limit && paragraph->text[end] != '\t'; end++) {
    const pipit_letter *const next = &paragraph->letters[end];
    if (next->font != first->font || next->script != first->script || next->level != first->level)
      break;
  }
  return end;
}

/* A bitmap font has a glyph for each character, and kerning between neighbours on the screen. */
static float place_bitmaps(pipit_paragraph *paragraph, uint32_t start, uint32_t end,
                           pipit_glyphs *glyphs) {
  const pipit_text_style *const style = paragraph->style;
  const pipit_letter first = paragraph->letters[start];
  const pipit_bmfont *const font = style->fonts[first.font]->bitmap;
  const float scale = style->size / (float)font->size;
  const bool backwards = first.level & 1;
  const pipit_bmfont_glyph *left = NULL;
  double x = 0;
  for (uint32_t step = 0, left_at = start; step < end - start; step++) {
    const uint32_t at = backwards ? end - 1 - step : start + step;
    uint32_t character = paragraph->text[at];
    paragraph->letters[at].advance = 0;
    if (pipit_is_invisible(character)) continue;
    if (backwards) fribidi_get_mirror_char(character, &character);
    const pipit_bmfont_glyph *glyph = pipit_bmfont_find(font, character);
    if (!glyph) glyph = pipit_bmfont_find(font, PIPIT_ANY_CHARACTER);
    if (!glyph) continue;
    const int32_t kerning = left ? pipit_bmfont_kerning(font, left->character, character) : 0;
    const float gap = pipit_style_round(style, (float)kerning * scale);
    const float advance = pipit_style_round(style, (float)glyph->advance * scale);
    paragraph->letters[left_at > at ? left_at : at].advance += gap;
    paragraph->letters[at].advance += advance;
    PIPIT_PUSH(*glyphs, (pipit_glyph){{(float)x + gap, 0},
                                      (uint32_t)(glyph - font->glyphs.items),
                                      paragraph->offset + at,
                                      first.font});
    x += gap + advance;
    left = glyph;
    left_at = at;
  }
  return (float)x;
}

/* Places the glyphs from the run's own left edge, and returns its width. */
static float shape_run(pipit_paragraph *paragraph, uint32_t start, uint32_t end,
                       pipit_glyphs *glyphs) {
  const pipit_text_style *const style = paragraph->style;
  const pipit_letter first = paragraph->letters[start];
  const pipit_font *const font = style->fonts[first.font];
  if (font->bitmap) return place_bitmaps(paragraph, start, end, glyphs);
  const pipit_text_run run = {paragraph->text,           paragraph->length, start, end,
                              (hb_script_t)first.script, first.level & 1};
  const pipit_shaped_glyphs *const shaped = pipit_shape_run(font->shaper, &run);
  const float scale = style->size / font->units_per_em;
  for (uint32_t i = start; i < end; i++) paragraph->letters[i].advance = 0;
  double x = 0;
  for (uint32_t i = 0; i < shaped->count; i++) {
    const pipit_shaped_glyph *const glyph = &shaped->items[i];
    const float advance = pipit_style_round(style, (float)glyph->advance * scale);
    const pipit_point origin = {(float)x + pipit_style_round(style, (float)glyph->x_offset * scale),
                                -pipit_style_round(style, (float)glyph->y_offset * scale)};
    PIPIT_PUSH(*glyphs,
               (pipit_glyph){origin, glyph->id, paragraph->offset + glyph->character, first.font});
    paragraph->letters[glyph->character].advance += advance;
    x += advance;
  }
  return (float)x;
}

static void reverse(pipit_shaped_run *runs, uint32_t start, uint32_t end) {
  for (; start + 1 < end; start++, end--) {
    const pipit_shaped_run first = runs[start];
    runs[start] = runs[end - 1];
    runs[end - 1] = first;
  }
}

/* Rule L2 of the bidirectional algorithm. */
static void put_in_visual_order(pipit_shaped_run *runs, uint32_t count) {
  int8_t highest = 0;
  for (uint32_t i = 0; i < count; i++)
    if (runs[i].level > highest) highest = runs[i].level;
  for (int8_t level = highest; level > 0; level--)
    for (uint32_t start = 0, end = 0; start < count; start = end + 1) {
      for (end = start; end < count && runs[end].level >= level;) end++;
      reverse(runs, start, end);
    }
}

float pipit_paragraph_shape(pipit_paragraph *paragraph, uint32_t start, uint32_t end,
                            pipit_glyphs *glyphs) {
  paragraph->runs.count = 0;
  double width = 0;
  while (start < end) {
    const uint32_t stop = run_end(paragraph, start, end);
    pipit_shaped_run run = {.first_glyph = glyphs->count, .level = paragraph->letters[start].level};
    run.width = paragraph->text[start] == '\t' ? pipit_tab_advance(paragraph->style, width)
                                               : shape_run(paragraph, start, stop, glyphs);
    run.end_glyph = glyphs->count;
    PIPIT_PUSH(paragraph->runs, run);
    width += run.width;
    start = stop;
  }

  put_in_visual_order(paragraph->runs.items, paragraph->runs.count);
  double x = 0;
  for (uint32_t i = 0; i < paragraph->runs.count; i++) {
    const pipit_shaped_run *const run = &paragraph->runs.items[i];
    for (uint32_t k = run->first_glyph; k < run->end_glyph; k++)
      glyphs->items[k].origin.x += (float)x;
    x += run->width;
  }
  return pipit_max((float)width, 0);
}
