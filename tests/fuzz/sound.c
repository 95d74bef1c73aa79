/* Sound files, read as loading, seeking and the waveform do.
   Sources: audio/clip.c audio/container.c audio/reader.c */
#include "audio/clip.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  enum { COLUMNS = 16 };
  pipit_clip clip;
  float samples[4 * COLUMNS];
  if (pipit_clip_inspect(bytes, length, &clip) != PIPIT_OK) return 0;
  pipit_clip_read(&clip, clip.frames / 2, COLUMNS, samples);
  pipit_clip_peaks(&clip, COLUMNS, samples);
  return 0;
}
