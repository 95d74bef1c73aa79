/* Animated GIFs.
   Sources: format/[a-z]*.c sheet/[a-z]*.c */
#include "sheet/gif.h"
#include "sheet-check.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  pipit_sheet sheet = {.pixel_limit = FUZZED_PIXELS};
  pipit_is_animated_gif(bytes, length);
  if (pipit_gif_read(bytes, length, &sheet) == PIPIT_OK) check_sheet(&sheet);
  pipit_sheet_release(&sheet);
  return 0;
}
