/* A paragraph is shaped whole to learn where it will wrap, and then each line is shaped by itself,
   because kerning and ligatures change at a break. */
#include "text/layout.h"

#include "text/paragraph.h"
#include "text/shaper.h"
#include "text/unicode.h"

#include <stdlib.h>

/* The slack lets a text fit into its own measured width, however the sums were rounded. */
static bool fits(const pipit_text_style *style, double width) {
  return width <= style->width * (1 + 1e-5);
}

static uint32_t without_trailing_spaces(const pipit_paragraph *paragraph, uint32_t start,
                                        uint32_t end) {
  while (end > start && pipit_is_space(paragraph->text[end - 1])) end--;
  return end;
}

static bool starts_word(const pipit_paragraph *paragraph, uint32_t index) {
  return paragraph->letters[index].starts_cluster &&
         pipit_may_break(paragraph->text[pipit_cluster_start(paragraph, index - 1)],
                         paragraph->text[index]);
}

/* The best place after START, and at most LAST, for the next line to start; or zero. */
static uint32_t last_break(const pipit_paragraph *paragraph, uint32_t start, uint32_t last) {
  for (uint32_t i = last; i > start; i--)
    if (starts_word(paragraph, i)) return i;
  for (uint32_t i = last; i > start; i--)
    if (paragraph->letters[i].starts_cluster) return i;
  return 0;
}

static uint32_t estimate_line_end(const pipit_paragraph *paragraph, uint32_t start) {
  double x = 0;
  bool breakable = false;
  for (uint32_t i = start; i < paragraph->length; i++) {
    const uint32_t character = paragraph->text[i];
    x += character == '\t' ? pipit_tab_advance(paragraph->style, x) : paragraph->letters[i].advance;
    breakable |= i > start && paragraph->letters[i].starts_cluster;
    if (breakable && !fits(paragraph->style, x) && !pipit_is_space(character))
      return last_break(paragraph, start, i);
  }
  return paragraph->length;
}

static void shape_line(pipit_layout *layout, pipit_paragraph *paragraph, uint32_t start,
                       uint32_t end, pipit_line *line) {
  layout->glyphs.count = line->first_glyph;
  line->width = pipit_paragraph_shape(paragraph, start, end, &layout->glyphs);
  line->glyph_count = layout->glyphs.count - line->first_glyph;
}

/* The spaces that end a paragraph count, as a cursor goes after them, but only up to the width. */
static void keep_trailing_spaces(pipit_layout *layout, pipit_paragraph *paragraph, uint32_t start,
                                 pipit_line *line) {
  const float limit = pipit_max(layout->style.width, line->width);
  shape_line(layout, paragraph, start, paragraph->length, line);
  if (line->width <= limit) return;
  for (uint32_t i = line->first_glyph; line->right_to_left && i < layout->glyphs.count; i++)
    layout->glyphs.items[i].origin.x -= line->width - limit;
  line->width = limit;
}

/* Returns where the next line starts. */
static uint32_t add_wrapped_line(pipit_layout *layout, pipit_paragraph *paragraph, uint32_t start,
                                 pipit_line line) {
  uint32_t end = estimate_line_end(paragraph, start), shown = 0;
  for (;;) {
    shown = without_trailing_spaces(paragraph, start, end);
    shape_line(layout, paragraph, start, shown, &line);
    if (shown == start || fits(&layout->style, line.width)) break;
    const uint32_t earlier = last_break(paragraph, start, shown - 1);
    if (!earlier) break;
    end = earlier;
  }
  if (end == paragraph->length && shown < end)
    keep_trailing_spaces(layout, paragraph, start, &line);
  line.start = paragraph->offset + start;
  line.end = paragraph->offset + end;
  PIPIT_PUSH(layout->lines, line);
  return end;
}

static void add_paragraph(pipit_layout *layout, const uint32_t *text, uint32_t start,
                          uint32_t end) {
  pipit_paragraph *const paragraph = layout->workspace;
  pipit_paragraph_set(paragraph, text, start, end - start, &layout->style);
  pipit_line line = {.start = start,
                     .end = end,
                     .first_glyph = layout->glyphs.count,
                     .right_to_left = paragraph->right_to_left};
  shape_line(layout, paragraph, 0, paragraph->length, &line);
  if (fits(&layout->style, line.width))
    PIPIT_PUSH(layout->lines, line);
  else
    for (uint32_t at = 0; at < paragraph->length; line.first_glyph = layout->glyphs.count)
      at = add_wrapped_line(layout, paragraph, at, line);
}

/* Only the first font counts, so a line does not jump when a fallback's glyph appears in it. */
static void stack_lines(pipit_layout *layout) {
  const pipit_text_style *const style = &layout->style;
  const pipit_font *const font = style->fonts[0];
  const float above = pipit_style_round(style, (font->ascent + font->gap / 2) * style->size);
  const float below = pipit_style_round(style, (font->descent + font->gap / 2) * style->size);
  const float pitch = pipit_style_round(style, (above + below) * style->line_spacing);
  layout->width = 0;
  for (uint32_t i = 0; i < layout->lines.count; i++) {
    pipit_line *const line = &layout->lines.items[i];
    line->baseline = above + (float)i * pitch;
    layout->width = pipit_max(layout->width, line->width);
    layout->height = line->baseline + below;
  }
}

/* Each test is written so that a NaN fails it. */
static pipit_status check_limits(size_t length, const pipit_text_style *style) {
  if (length > PIPIT_MAX_TEXT_LENGTH)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "the text has %zu characters; the limit is %d", length,
                      PIPIT_MAX_TEXT_LENGTH);
  if (style->font_count < 1 || style->font_count > PIPIT_MAX_FONTS)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "a text needs from 1 to %d fonts", PIPIT_MAX_FONTS);
  if (!(style->size >= 0 && style->size <= PIPIT_MAX_TEXT_SIZE))
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "the size must be from 0 to %d", PIPIT_MAX_TEXT_SIZE);
  if (!(style->width >= 0)) return pipit_fail(PIPIT_ERROR_ARGUMENT, "the width must be at least 0");
  if (!(style->line_spacing >= 0 && style->line_spacing <= PIPIT_MAX_LINE_SPACING))
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "the line spacing must be from 0 to %d",
                      PIPIT_MAX_LINE_SPACING);
  return PIPIT_OK;
}

pipit_status pipit_layout_set(pipit_layout *layout, const uint32_t *text, size_t length,
                              const pipit_text_style *style) {
  const pipit_status status = check_limits(length, style);
  if (status != PIPIT_OK) return status;
  if (!layout->workspace) layout->workspace = pipit_allocate(sizeof *layout->workspace);
  layout->style = *style;
  layout->glyphs.count = layout->lines.count = 0;
  for (uint32_t start = 0, end = 0; start <= length; start = end + 1) {
    for (end = start; end < length && !pipit_is_newline(text[end]);) end++;
    add_paragraph(layout, text, start, end);
    if (end + 1 < length && text[end] == '\r' && text[end + 1] == '\n') end++;
  }
  stack_lines(layout);
  return PIPIT_OK;
}

bool pipit_layout_set_plain(pipit_layout *layout, const uint32_t *text, size_t length,
                            const pipit_text_style *style) {
  if (check_limits(length, style) != PIPIT_OK || style->fonts[0]->bitmap) return false;
  const pipit_font *const font = style->fonts[0];
  const uint32_t count = (uint32_t)length;
  bool latin = false;
  for (uint32_t i = 0; i < count; i++) {
    if (!pipit_is_between(text[i], ' ', '~') || !font->has_ascii[text[i]]) return false;
    latin |= pipit_is_ascii_letter(text[i]);
  }

  PIPIT_RESERVE(layout->glyphs, count);
  const float scale = style->size / font->units_per_em;
  double x = 0;
  for (uint32_t i = 0; i < count; i++) {
    const pipit_lone_glyph *const glyph = pipit_lone_glyph_of(font->shaper, text[i], latin);
    if (!glyph->stands_alone) return false;
    layout->glyphs.items[i] = (pipit_glyph){{(float)x, 0}, glyph->id, i, 0};
    x += pipit_style_round(style, (float)glyph->advance * scale);
  }
  const pipit_line line = {.end = count, .glyph_count = count, .width = pipit_max((float)x, 0)};
  layout->style = *style;
  layout->glyphs.count = count;
  layout->lines.count = 0;
  PIPIT_PUSH(layout->lines, line);
  stack_lines(layout);
  return fits(style, line.width);
}

static void *copy_of(const void *memory, size_t size) {
  return size ? memcpy(pipit_allocate(size), memory, size) : NULL;
}

pipit_layout pipit_layout_copy(const pipit_layout *layout) {
  const uint32_t glyphs = layout->glyphs.count, lines = layout->lines.count;
  return (pipit_layout){
      .style = layout->style,
      .glyphs = {copy_of(layout->glyphs.items, glyphs * sizeof(pipit_glyph)), glyphs, glyphs},
      .lines = {copy_of(layout->lines.items, lines * sizeof(pipit_line)), lines, lines},
      .width = layout->width,
      .height = layout->height};
}

void pipit_layout_release(pipit_layout *layout) {
  if (layout->workspace) pipit_paragraph_release(layout->workspace);
  free(layout->workspace);
  free(layout->glyphs.items);
  free(layout->lines.items);
  *layout = (pipit_layout){0};
}
