#include "text/unicode.h"

#include <hb.h>

enum {
  FIRST_MARK = 0x300,
  ZERO_WIDTH_SPACE = 0x200b,
  NON_JOINER = 0x200c,
  JOINER = 0x200d,
  FRACTION_SLASH = 0x2044
};

static bool among(uint32_t character, const uint_least32_t *set) {
  for (; *set; set++)
    if (*set == character) return true;
  return false;
}

static hb_unicode_general_category_t category(uint32_t character) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

static bool is_glue(uint32_t character) { return among(character, U"\u00a0\u2007\u202f\u2060"); }

bool pipit_is_space(uint32_t character) {
  return character == '\t' || (category(character) == HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR &&
                               !is_glue(character));
}

static bool is_mark(uint32_t character) {
  const hb_unicode_general_category_t kind = category(character);
  return kind == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         kind == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
         kind == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

static bool extends_cluster(uint32_t character) {
  return character >= FIRST_MARK &&
         (is_mark(character) || pipit_is_between(character, NON_JOINER, JOINER) ||
          pipit_is_between(character, 0x1160, 0x11ff) ||   /* Hangul's vowels and finals */
          pipit_is_between(character, 0x1f3fb, 0x1f3ff) || /* skin tones */
          pipit_is_between(character, 0xe0020, 0xe007f));  /* tags */
}

static bool is_half_a_flag(uint32_t character) {
  return pipit_is_between(character, 0x1f1e6, 0x1f1ff);
}

bool pipit_is_simple(uint32_t character) {
  const hb_unicode_general_category_t kind = category(character);
  return kind != HB_UNICODE_GENERAL_CATEGORY_FORMAT &&
         kind != HB_UNICODE_GENERAL_CATEGORY_UNASSIGNED && !extends_cluster(character) &&
         !is_half_a_flag(character) && character != FRACTION_SLASH;
}

uint32_t pipit_cluster_end(const uint32_t *text, uint32_t length, uint32_t start) {
  uint32_t end = start + 1;
  if (text[start] == '\t') return end;
  if (end < length && is_half_a_flag(text[start]) && is_half_a_flag(text[end])) end++;
  while (end < length && (extends_cluster(text[end]) ||
                          (text[end - 1] == JOINER &&
                           category(text[end]) == HB_UNICODE_GENERAL_CATEGORY_OTHER_SYMBOL)))
    end++;
  return end;
}

/* Chinese, Japanese and Korean, which may break between any two characters. */
static bool is_wide(uint32_t character) {
  return pipit_is_between(character, 0x2e80, 0xa4cf) ||
         pipit_is_between(character, 0xac00, 0xd7af) ||
         pipit_is_between(character, 0xf900, 0xfaff) ||
         pipit_is_between(character, 0xff00, 0xffef) ||
         pipit_is_between(character, 0x20000, 0x3ffff);
}

static bool cannot_start_line(uint32_t character) {
  const hb_unicode_general_category_t kind = category(character);
  return kind == HB_UNICODE_GENERAL_CATEGORY_CLOSE_PUNCTUATION ||
         kind == HB_UNICODE_GENERAL_CATEGORY_FINAL_PUNCTUATION ||
         kind == HB_UNICODE_GENERAL_CATEGORY_DASH_PUNCTUATION ||
         among(character, U"!,.:;?…、。，．：；！？・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ");
}

static bool cannot_end_line(uint32_t character) {
  const hb_unicode_general_category_t kind = category(character);
  return kind == HB_UNICODE_GENERAL_CATEGORY_OPEN_PUNCTUATION ||
         kind == HB_UNICODE_GENERAL_CATEGORY_INITIAL_PUNCTUATION;
}

bool pipit_may_break(uint32_t before, uint32_t after) {
  if (pipit_is_space(after)) return false;
  if (pipit_is_space(before) || before == ZERO_WIDTH_SPACE) return true;
  /* A hyphen before a digit may be a minus sign. */
  const bool dash = among(before, U"-\u2010\u2013\u2014") && !pipit_is_between(after, '0', '9');
  return (dash || is_wide(before) || is_wide(after)) && !is_glue(before) && !is_glue(after) &&
         !cannot_end_line(before) && !cannot_start_line(after);
}
