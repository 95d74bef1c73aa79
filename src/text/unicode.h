/* unicode.h: where text may be divided.  These are the common cases of Unicode's annexes 14 and 29;
   no dictionary finds the words of Thai and its like. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Stands in for a control character: it shows nothing and divides nothing. */
#define PIPIT_WORD_JOINER 0x2060

static inline bool pipit_is_between(uint32_t character, uint32_t first, uint32_t last) {
  return character >= first && character <= last;
}

static inline bool pipit_is_ascii_letter(uint32_t character) {
  return pipit_is_between(character | 0x20, 'a', 'z');
}

static inline bool pipit_is_newline(uint32_t character) {
  return pipit_is_between(character, '\n', '\r') || character == 0x85 ||
         pipit_is_between(character, 0x2028, 0x2029);
}

/* True of the blanks that a line may break after. */
bool pipit_is_space(uint32_t character);

/* True of joiners, variation selectors and other characters that need no glyph. */
static inline bool pipit_is_invisible(uint32_t character) {
  if (character < 0x61c) return character == 0xad;
  return character == 0x61c || character == 0xfeff || pipit_is_between(character, 0x200b, 0x200f) ||
         pipit_is_between(character, 0x202a, 0x202e) ||
         pipit_is_between(character, 0x2060, 0x206f) ||
         pipit_is_between(character, 0xfe00, 0xfe0f) ||
         pipit_is_between(character, 0xe0000, 0xe0fff);
}

/* Whether only a font's own rules can make CHARACTER and its neighbours affect each other. */
bool pipit_is_simple(uint32_t character);

/* The end of what a reader takes for one character, such as a letter with its accents, that begins
   at START.  START is less than LENGTH. */
uint32_t pipit_cluster_end(const uint32_t *text, uint32_t length, uint32_t start);

/* True if a line may break between a cluster that begins with BEFORE and one with AFTER. */
bool pipit_may_break(uint32_t before, uint32_t after);
