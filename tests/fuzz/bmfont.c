/* BMFonts as text, XML and binary, with blank pages, and the corners of each glyph.
   Sources: format/[a-z]*.c sheet/[a-z]*.c */
#include "sheet/bmfont.h"
#include "base/assertion.h"

static void use_glyph(const pipit_bmfont *font, const pipit_bmfont_glyph *glyph) {
  uint8_t pixel[4];
  PIPIT_ASSERT(pipit_bmfont_find(font, glyph->character));
  pipit_bmfont_kerning(font, glyph->character, 'A');
  pipit_bmfont_pixel(font, glyph, 0, 0, pixel);
  pipit_bmfont_pixel(font, glyph, glyph->source.width - 1, glyph->source.height - 1, pixel);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  static uint8_t pixels[32 * 16 * 4];
  pipit_image pages[PIPIT_MAX_BMFONT_PAGES];
  for (size_t i = 0; i < PIPIT_COUNT_OF(pages); i++) pages[i] = (pipit_image){{32, 16}, pixels};
  bool known = false;
  pipit_bmfont_recognize(bytes, length, &known);
  pipit_bmfont font = {0};
  if (pipit_bmfont_read(bytes, length, &font) == PIPIT_OK &&
      pipit_bmfont_set_pages(&font, pages) == PIPIT_OK)
    for (uint32_t i = 0; i < font.glyphs.count; i++) use_glyph(&font, &font.glyphs.items[i]);
  pipit_bmfont_release(&font);
  return 0;
}
