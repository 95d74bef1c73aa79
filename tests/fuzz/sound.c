/* Sound files, read as loading, seeking and the waveform do.
   Sources: audio/clip.c audio/container.c audio/reader.c */
#include "audio/clip.h"

/* libsndfile 1.2.0 loses a few kilobytes whenever it refuses the headers of a Vorbis file. */
const char *__lsan_default_suppressions(void) { return "leak:libvorbis.so\nleak:libogg.so"; }

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  enum { COLUMNS = 16 };
  pipit_clip clip;
  float samples[4 * COLUMNS];
  if (pipit_clip_inspect(bytes, length, &clip) != PIPIT_OK) return 0;
  pipit_clip_read(&clip, clip.frames / 2, COLUMNS, samples);
  pipit_clip_peaks(&clip, COLUMNS, samples);
  return 0;
}
