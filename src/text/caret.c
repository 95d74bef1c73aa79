#include "text/caret.h"

#include "text/paragraph.h"

#include <stdlib.h>

/* Spreads over WIDTH, from LEFT on, the characters from START to END that one shape stands for. */
static void share_width(const pipit_letter *letters, uint32_t start, uint32_t end, float left,
                        float width, pipit_edges *out) {
  uint32_t clusters = 1;
  for (uint32_t i = start + 1; i < end; i++) clusters += letters[i].starts_cluster;
  const bool backwards = letters[start].level & 1;
  const float step = (backwards ? -width : width) / (float)clusters;
  float x = backwards ? left + width : left;
  for (uint32_t i = start; i < end; i++) {
    if (i > start && letters[i].starts_cluster) x += step;
    out[i] = (pipit_edges){x, x + step};
  }
}

void pipit_find_edges(const uint32_t *text, uint32_t length, const pipit_text_style *style,
                      pipit_edges *out) {
  if (!length) return;
  pipit_paragraph paragraph = {0};
  pipit_paragraph_set(&paragraph, text, 0, length, style);
  pipit_glyphs glyphs = {0};
  pipit_paragraph_shape(&paragraph, 0, length, &glyphs);
  const pipit_letter *const letters = paragraph.letters;
  bool *const starts_shape = pipit_allocate(length * sizeof *starts_shape);
  for (uint32_t i = 0; i < length; i++) out[i] = (pipit_edges){0};
  for (uint32_t i = 0; i < glyphs.count; i++)
    starts_shape[pipit_cluster_start(&paragraph, glyphs.items[i].character)] = true;

  /* The glyphs are in order from left to right. */
  float x = 0;
  for (uint32_t i = 0, previous = length; i < glyphs.count; i++) {
    const uint32_t start = pipit_cluster_start(&paragraph, glyphs.items[i].character);
    if (start == previous) continue;
    previous = start;
    float width = letters[start].advance;
    uint32_t end = start + 1;
    for (; end < length && !starts_shape[end]; end++) width += letters[end].advance;
    share_width(letters, start, end, x, width, out);
    x += width;
  }
  free(starts_shape);
  free(glyphs.items);
  pipit_paragraph_release(&paragraph);
}
