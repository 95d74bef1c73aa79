/* paragraph.h: the text between two newlines, and how any stretch of it becomes a line of glyphs.
   Private to the layout. */
#pragma once

#include "text/layout.h"

typedef struct {
  uint32_t script;
  int8_t level; /* Of bidirectional embedding: odd is right to left. */
  uint8_t font;
  bool starts_cluster;
  float advance; /* As it was when last shaped. */
} pipit_letter;

/* Neighbouring letters of one font, script and level. */
typedef struct {
  uint32_t first_glyph, end_glyph;
  float width;
  int8_t level;
} pipit_shaped_run;

/* A zeroed paragraph is empty. */
typedef struct pipit_paragraph {
  const pipit_text_style *style;
  uint32_t offset, length; /* Within the whole text.  Other indices count from OFFSET. */
  uint32_t *text;          /* With no control character but the tab. */
  pipit_letter *letters;
  uint32_t capacity; /* Of those two. */
  bool right_to_left;
  PIPIT_ARRAY(pipit_shaped_run) runs;
} pipit_paragraph;

/* Analyses LENGTH characters of TEXT from OFFSET on, in the memory that PARAGRAPH has. */
void pipit_paragraph_set(pipit_paragraph *paragraph, const uint32_t *text, uint32_t offset,
                         uint32_t length, const pipit_text_style *style);
void pipit_paragraph_release(pipit_paragraph *paragraph);

/* Adds to GLYPHS the letters from START to END, placed as one line, and returns its width. */
float pipit_paragraph_shape(pipit_paragraph *paragraph, uint32_t start, uint32_t end,
                            pipit_glyphs *glyphs);

static inline uint32_t pipit_cluster_start(const pipit_paragraph *paragraph, uint32_t index) {
  while (index > 0 && !paragraph->letters[index].starts_cluster) index--;
  return index;
}

/* How far a tab advances when it is X from the start of its line. */
float pipit_tab_advance(const pipit_text_style *style, double x);

static inline float pipit_style_round(const pipit_text_style *style, float distance) {
  return style->crisp ? roundf(distance) : distance;
}
