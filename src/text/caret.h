/* caret.h: where each character of a line is, for a cursor and a selection. */
#pragma once

#include "text/layout.h"

/* The edges at which a reader enters and leaves a character.  In right-to-left text the first is
   the greater. */
typedef struct {
  float leading, trailing;
} pipit_edges;

/* Stores in OUT the edges of each of the LENGTH characters of TEXT, shaped as one line.  Those of a
   cluster are all the same, and the clusters of a ligature share its width.  A tab has none. */
void pipit_find_edges(const uint32_t *text, uint32_t length, const pipit_text_style *style,
                      pipit_edges *out);
