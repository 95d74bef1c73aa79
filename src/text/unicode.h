/* unicode.h: where text may be divided.  These are the common cases of Unicode's annexes 14 and 29;
   no dictionary finds the words of Thai and its like. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Stands in for a control character: it shows nothing and divides nothing. */
#define PIPIT_WORD_JOINER 0x2060

bool pipit_is_newline(uint32_t character);

/* True of the blanks that a line may break after. */
bool pipit_is_space(uint32_t character);

/* True of joiners, variation selectors and other characters that need no glyph. */
bool pipit_is_invisible(uint32_t character);

/* The end of what a reader takes for one character, such as a letter with its accents, that begins
   at START.  START is less than LENGTH. */
uint32_t pipit_cluster_end(const uint32_t *text, uint32_t length, uint32_t start);

/* True if a line may break between a cluster that begins with BEFORE and one with AFTER. */
bool pipit_may_break(uint32_t before, uint32_t after);
