/* The JSON sheets of Aseprite and TexturePacker, with blank pages.
   Sources: format/[a-z]*.c sheet/[a-z]*.c */
#include "sheet/packed.h"
#include "sheet-check.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  static uint8_t pixels[96 * 64 * 4];
  pipit_image pages[PIPIT_MAX_SHEET_PAGES];
  for (size_t i = 0; i < PIPIT_COUNT_OF(pages); i++) pages[i] = (pipit_image){{96, 64}, pixels};
  bool known = false;
  pipit_packed_recognize(bytes, length, &known);
  pipit_packed packed = {.sheet.pixel_limit = FUZZED_PIXELS};
  if (pipit_packed_read(bytes, length, &packed) == PIPIT_OK &&
      pipit_packed_unpack(&packed, pages) == PIPIT_OK)
    check_sheet(&packed.sheet);
  pipit_packed_release(&packed);
  return 0;
}
