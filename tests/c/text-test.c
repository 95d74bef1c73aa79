#include "check.h"
#include "text/shaper.h"
#include "text/typesetter.h"
#include "text/unicode.h"

#include <uchar.h>

typedef struct {
  uint8_t *bytes;
  size_t length;
} file;

static pipit_typesetter typesetter;

static file read_file(const char *name) {
  enum { LIMIT = 32 << 20 };
  FILE *const stream = fopen(name, "rb");
  assert_non_null(stream);
  file read = {pipit_allocate(LIMIT), 0};
  read.length = fread(read.bytes, 1, LIMIT, stream);
  fclose(stream);
  return read;
}

static const pipit_font *open_font(const char *name) {
  const file font = read_file(name);
  pipit_font_handle handle;
  assert_int_equal(pipit_typesetter_open(&typesetter, font.bytes, font.length, &handle), PIPIT_OK);
  free(font.bytes);
  return pipit_typesetter_font(&typesetter, handle);
}

/* Each character is 10 pixels wide, unless it falls back. */
static pipit_text_style mono(float width) {
  pipit_typesetter_clear(&typesetter);
  const pipit_font *const first = open_font(PIPIT_MONO_FONT);
  return (pipit_text_style){
      {first, open_font(PIPIT_SANS_FONT)}, 2, 10 / first->space, width, 1, true};
}

static const pipit_layout *typeset(const char32_t *text, pipit_text_style style) {
  size_t length = 0;
  while (text[length]) length++;
  const pipit_layout *layout = NULL;
  assert_int_equal(pipit_typeset(&typesetter, text, length, &style, &layout), PIPIT_OK);
  return layout;
}

/* Where each line starts, as text. */
static const char *starts(const char32_t *text, float width) {
  static char list[100];
  const pipit_layout *const layout = typeset(text, mono(width));
  for (uint32_t i = 0, at = 0; i < layout->lines.count; i++)
    at += (uint32_t)sprintf(list + at, i ? " %u" : "%u", layout->lines.items[i].start);
  return list;
}

/* The indices of the characters, from left to right. */
static const char *visual_order(const char32_t *text) {
  static char list[20];
  const pipit_layout *const layout = typeset(text, mono(INFINITY));
  memset(list, 0, sizeof list);
  for (uint32_t i = 0; i < layout->glyphs.count; i++) {
    const pipit_glyph *const glyph = &layout->glyphs.items[i];
    uint32_t rank = 0;
    for (uint32_t k = 0; k < layout->glyphs.count; k++)
      rank += layout->glyphs.items[k].origin.x < glyph->origin.x;
    list[rank] = (char)('0' + glyph->character);
  }
  return list;
}

TEST(lines_break_at_newlines_and_then_words_and_then_clusters) {
  assert_string_equal(starts(U"", 50), "0");
  assert_string_equal(starts(U"a\r\nb\n\nc\n", INFINITY), "0 3 5 6 8");
  assert_string_equal(starts(U"ab cd   ef", 50), "0 8");
  assert_string_equal(starts(U"a bcdefghi", 50), "0 2 7");
  assert_string_equal(starts(U"ab-cde -12", 50), "0 3 7");
  assert_string_equal(starts(U"a b\u00a0cde", 50), "0 2");
  assert_string_equal(starts(U"q\u0301q\u0301", 0), "0 2");
  assert_string_equal(starts(U"a 漢字漢字", 40), "0 4");
  assert_string_equal(starts(U"漢字漢。字", 30), "0 2");
}

TEST(trailing_spaces_and_tabs_take_room) {
  assert_float_equal(typeset(U"ab  ", mono(INFINITY))->width, 40, 0);
  assert_float_equal(typeset(U"abcd e   ", mono(45))->width, 40, 0);
  assert_float_equal(typeset(U"ab      ", mono(45))->width, 45, 0);
  assert_float_equal(typeset(U"a\tb", mono(INFINITY))->width, 50, 0);
  assert_float_equal(typeset(U"abcd\t", mono(INFINITY))->width, 80, 0);
  assert_float_equal(typeset(U"a\x01\x7f", mono(INFINITY))->width, 10, 0);
}

TEST(right_to_left_runs_are_reversed_but_not_their_numbers) {
  assert_string_equal(visual_order(U"a אבג b"), "0143256");
  assert_string_equal(visual_order(U"אב 12 ab"), "67534210");
  const pipit_layout *const layout = typeset(U"אב\nab", mono(INFINITY));
  assert_true(layout->lines.items[0].right_to_left && !layout->lines.items[1].right_to_left);
}

TEST(arabic_joins_and_missing_letters_fall_back) {
  const uint32_t alone = typeset(U"ب", mono(INFINITY))->glyphs.items[0].id;
  const pipit_layout *layout = typeset(U"ببب", mono(INFINITY));
  for (uint32_t i = 0; i < 3; i++) assert_int_not_equal(layout->glyphs.items[i].id, alone);
  layout = typeset(U"aא", mono(INFINITY));
  assert_int_equal(layout->glyphs.items[0].font, 0);
  assert_int_equal(layout->glyphs.items[1].font, 1);
  assert_int_not_equal(layout->glyphs.items[1].id, 0);
}

static void check_line(const pipit_layout *layout, const pipit_line *line, const uint32_t *text) {
  uint32_t end = line->end;
  while (end > line->start && pipit_is_space(text[end - 1])) end--;
  if (line->width > layout->style.width * 1.0001)
    assert_true(pipit_cluster_end(text, line->end, line->start) >= end);

  bool shown[100] = {false};
  for (uint32_t i = 0; i < line->glyph_count; i++) {
    const uint32_t character = layout->glyphs.items[line->first_glyph + i].character;
    assert_in_range(character, line->start, line->end - 1);
    shown[character] = true;
  }
  /* These letters are in no ligature, so each has a glyph of its own. */
  for (uint32_t i = line->start; i < end; i++)
    if (text[i] == 'V' || text[i] == U'ש' || text[i] == U'漢') assert_true(shown[i]);
}

TEST(wrapped_lines_fit_and_lose_nothing) {
  static const char32_t alphabet[] = U"AAVVTo.ffi     \t\n-(1)שלוםسلام漢。\u0301\u200d\u200b"
                                     U"\u202e\u202c\u2067\u2069\U0001f1e6";
  pipit_text_style style = mono(0);
  const pipit_font *const fonts[] = {style.fonts[0], style.fonts[1]};
  for (int round = 0; round < 3000; round++) {
    uint32_t text[100];
    const uint32_t length = pick(100);
    for (uint32_t i = 0; i < length; i++) text[i] = alphabet[pick(PIPIT_COUNT_OF(alphabet))];
    style.fonts[0] = fonts[pick(2)];
    style.size = (float)pick(400) / 10;
    style.width = (float)pick(3000) / 10;
    style.crisp = pick(2);
    pipit_layout layout = {0};
    assert_int_equal(pipit_layout_set(&layout, text, length, &style), PIPIT_OK);
    uint32_t next = 0;
    for (uint32_t i = 0; i < layout.lines.count; i++) {
      const pipit_line *const line = &layout.lines.items[i];
      if (line->start != next) assert_int_equal(text[next++], '\n');
      assert_int_equal(line->start, next);
      check_line(&layout, line, text);
      next = line->end;
    }
    assert_int_equal(next, length);
    pipit_layout_release(&layout);
  }
}

TEST(a_text_fits_its_own_width) {
  pipit_text_style style = mono(INFINITY);
  style.fonts[0] = style.fonts[1];
  style.crisp = false;
  for (int size = 1; size < 200; size++) {
    style.size = (float)size / 3;
    style.width = INFINITY;
    style.width = typeset(U"AVATAR to\tשלום office", style)->width;
    assert_int_equal(typeset(U"AVATAR to\tשלום office", style)->lines.count, 1);
  }
}

TEST(layouts_are_kept_within_bounds) {
  const pipit_text_style style = mono(INFINITY);
  const uint64_t before = typesetter.layouts_made;
  for (uint32_t i = 1; i <= 10000; i++) {
    typeset(U"öften", style);
    typeset((const char32_t[]){0x4e00 + i, 0}, style);
  }
  assert_int_equal(typesetter.layouts_made - before, 10002);

  static char32_t text[PIPIT_MAX_TEXT_LENGTH + 1];
  for (uint32_t i = 0; i < PIPIT_MAX_TEXT_LENGTH; i++) text[i] = U'á';
  for (uint32_t i = 0; i < 8; i++) {
    text[i] = 'b';
    typeset(text, style);
    typeset(U"bétween", style);
    typeset(text, style);
    assert_in_range(typesetter.bytes, sizeof text, PIPIT_LAYOUT_BYTES);
  }
  pipit_typesetter_clear(&typesetter);
  assert_int_equal(typesetter.bytes, 0);
}

TEST(a_text_that_is_shown_once_is_not_kept) {
  const pipit_text_style style = mono(INFINITY);
  for (uint32_t i = 1; i <= 100; i++) {
    typeset((const char32_t[]){0x4e00 + i, 0}, style);
    typeset((const char32_t[]){0x4e00 + i, 0}, style);
  }
  assert_int_equal(typesetter.bytes, 0);
}

TEST(a_plain_text_is_set_as_any_other) {
  static const char *const alphabets[] = {"0123456789", "0123456789 .,:/-+%", "AVTofil 17=>\t\n"};
  pipit_text_style style = mono(INFINITY);
  const pipit_font *const fonts[] = {style.fonts[0], style.fonts[1]};
  pipit_layout plain = {0}, full = {0};
  for (int round = 0; round < 5000; round++) {
    const char *const letters = alphabets[round % PIPIT_COUNT_OF(alphabets)];
    uint32_t text[12];
    const uint32_t length = pick(PIPIT_COUNT_OF(text));
    for (uint32_t i = 0; i < length; i++)
      text[i] = (uint8_t)letters[pick((uint32_t)strlen(letters))];
    style.fonts[0] = fonts[pick(2)];
    style.size = (float)pick(400) / 10;
    style.width = pick(2) ? INFINITY : (float)pick(200);
    style.crisp = pick(2);
    if (!pipit_layout_set_plain(&plain, text, length, &style)) {
      assert_false(letters == alphabets[0] && isinf(style.width));
      continue;
    }
    assert_int_equal(pipit_layout_set(&full, text, length, &style), PIPIT_OK);
    assert_int_equal(full.lines.count, 1);
    assert_int_equal(full.glyphs.count, plain.glyphs.count);
    assert_true(full.width == plain.width && full.height == plain.height);
    for (uint32_t i = 0; i < length; i++) {
      const pipit_glyph a = plain.glyphs.items[i], b = full.glyphs.items[i];
      assert_true(a.id == b.id && a.character == b.character && a.font == b.font);
      assert_true(a.origin.x == b.origin.x && a.origin.y == b.origin.y);
    }
  }
  pipit_layout_release(&plain);
  pipit_layout_release(&full);
}

/* Returns whether HarfBuzz was spared. */
static bool check_pieces(pipit_shaper *shaper, const pipit_text_run *run) {
  pipit_shaped_glyph whole[200];
  const pipit_shaped_glyphs *glyphs = pipit_shape_whole_run(shaper, run);
  const uint32_t count = glyphs->count;
  assert_in_range(count, 0, PIPIT_COUNT_OF(whole));
  for (uint32_t i = 0; i < count; i++) whole[i] = glyphs->items[i];
  const uint64_t calls = shaper->calls;
  glyphs = pipit_shape_run(shaper, run);
  assert_int_equal(glyphs->count, count);
  assert_memory_equal(glyphs->items, whole, count * sizeof *whole);
  return shaper->calls == calls;
}

/* PIPIT_TEST_FONT names a font to try in place of the default one. */
TEST(pieces_add_up_to_the_whole_run) {
  static const struct {
    hb_script_t script;
    const char32_t *letters;
  } alphabets[] = {
      {HB_SCRIPT_COMMON, U"0123456789 .,:/-+%"},
      {HB_SCRIPT_COMMON, U"112 /\u2044=>-!<\u02e5\u02e7\u02e9\U0001f1e6\U0001f3fb"},
      {HB_SCRIPT_LATIN, U"AVTWYLPo.,-ryfffilst 17"},
      {HB_SCRIPT_LATIN, U"fij1 Aeé\u1ea5\u0301\u0323\u200d\u200c\u00ad\u2060\u2009\ufe0f"},
      {HB_SCRIPT_GREEK, U"ΑΥΤΓΛαοςά .1"},
      {HB_SCRIPT_CYRILLIC, U"ГАУТбгйо .1"},
      {HB_SCRIPT_KATAKANA, U"カガｶﾞ\u3099ー。1"},
      {HB_SCRIPT_HEBREW, U"שלום\u05b8 (1"},
      {HB_SCRIPT_ARABIC, U"سلام\u064e 1"}};
  const char *const other = getenv("PIPIT_TEST_FONT");
  const pipit_font *const fixed = mono(0).fonts[0];
  const pipit_font *const fonts[] = {fixed, open_font(other ? other : PIPIT_SANS_FONT)};
  uint32_t spared = 0;
  for (int round = 0; round < 40000; round++) {
    const uint32_t which = pick(PIPIT_COUNT_OF(alphabets));
    const char32_t *const letters = alphabets[which].letters;
    uint32_t text[50], choices = 0;
    while (letters[choices]) choices++;
    const uint32_t length = 1 + pick(pick(8) ? 8 : PIPIT_COUNT_OF(text)),
                   start = pick(2) * pick(length);
    for (uint32_t i = 0; i < length; i++) text[i] = letters[pick(choices)];
    const pipit_text_run run = {
        text,    length, start, length - pick(2) * pick(length - start), alphabets[which].script,
        !pick(8)};
    spared += check_pieces(fonts[pick(4) > 0]->shaper, &run);
  }
  assert_true(spared > 2000);
}

static void add_to_u32(uint8_t *at, uint32_t amount) {
  for (int i = 3; i >= 0; i--, amount >>= 8) at[i] = (uint8_t)(amount += at[i]);
}

TEST(a_collection_gives_its_first_font) {
  static const uint8_t header[] = {'t', 't', 'c', 'f', 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 16};
  const file source = read_file(PIPIT_MONO_FONT);
  uint8_t *const directory = memmove(source.bytes + sizeof header, source.bytes, source.length);
  memcpy(source.bytes, header, sizeof header);
  for (int i = 0; i < directory[5]; i++) add_to_u32(directory + 12 + i * 16 + 8, sizeof header);
  pipit_font *font = NULL;
  assert_int_equal(pipit_font_create(source.bytes, source.length + sizeof header, &font), PIPIT_OK);
  assert_true(pipit_font_has(font, 'a'));
  pipit_font_destroy(font);
  free(source.bytes);
}

TEST(a_cut_off_font_is_refused_and_a_damaged_one_does_no_harm) {
  const file source = read_file(PIPIT_MONO_FONT);
  pipit_font *font = NULL;
  for (size_t length = 4; length < source.length - 4; length += 1 + length / 16) {
    assert_int_not_equal(pipit_font_create(source.bytes, length, &font), PIPIT_OK);
    assert_contains(pipit_last_error(), "cut off");
  }
  for (int round = 0; round < 200; round++) {
    for (int i = 0; i < 100; i++) source.bytes[400 + pick(source.length - 400)] = pick(256);
    if (pipit_font_create(source.bytes, source.length, &font) != PIPIT_OK) continue;
    const pipit_text_style style = {{font}, 1, 16, 40, 1, false};
    pipit_layout layout = {0};
    assert_int_equal(pipit_layout_set(&layout, U"Wa\u0301y\tسلام fi", 12, &style), PIPIT_OK);
    for (uint32_t i = 0; i < layout.glyphs.count; i++) {
      const pipit_raster_request request = {layout.glyphs.items[i].id, 16 * 64, 0, pick(3)};
      free(pipit_font_rasterize(font, request).pixels);
    }
    pipit_layout_release(&layout);
    pipit_font_destroy(font);
  }
  free(source.bytes);
}

RUN_TESTS(T(lines_break_at_newlines_and_then_words_and_then_clusters),
          T(trailing_spaces_and_tabs_take_room),
          T(right_to_left_runs_are_reversed_but_not_their_numbers),
          T(arabic_joins_and_missing_letters_fall_back), T(wrapped_lines_fit_and_lose_nothing),
          T(a_text_fits_its_own_width), T(layouts_are_kept_within_bounds),
          T(a_text_that_is_shown_once_is_not_kept), T(a_plain_text_is_set_as_any_other),
          T(pieces_add_up_to_the_whole_run), T(a_collection_gives_its_first_font),
          T(a_cut_off_font_is_refused_and_a_damaged_one_does_no_harm))
