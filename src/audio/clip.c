#include "audio/clip.h"

#include "audio/container.h"

#include <math.h>
#include <string.h>

enum { BLOCK = 1024 };

/* Stops as soon as there are more than MOST. */
static int64_t count_frames(pipit_reader *reader, int64_t most) {
  float block[2 * BLOCK];
  int64_t frames = 0, found = BLOCK;
  for (; found == BLOCK && frames <= most; frames += found)
    found = pipit_reader_read(reader, frames, BLOCK, block);
  return frames;
}

static pipit_status measure(pipit_reader *reader, pipit_clip *clip) {
  const int64_t most = (int64_t)PIPIT_MAX_SOUND_SECONDS * clip->rate;
  const bool counted =
      clip->frames == INT64_MAX || pipit_container_is_bare_mp3(clip->bytes, clip->length);
  if (counted) clip->frames = count_frames(reader, most);
  if (clip->frames > most)
    return pipit_fail(PIPIT_ERROR_FORMAT, "longer than the limit of %d minutes",
                      PIPIT_MAX_SOUND_SECONDS / 60);
  if (clip->frames <= 0) return pipit_fail(PIPIT_ERROR_FORMAT, "it has no samples");
  float last[2];
  if (!counted && pipit_reader_read(reader, clip->frames - 1, 1, last) != 1)
    return pipit_container_cut_off();
  return PIPIT_OK;
}

pipit_status pipit_clip_inspect(const uint8_t *file, size_t length, pipit_clip *out) {
  const pipit_clip unknown = {.bytes = file, .length = length, .encoded = true};
  pipit_reader *reader = NULL;
  pipit_status status = pipit_container_check(file, length);
  if (status == PIPIT_OK) status = pipit_reader_open(&unknown, &reader);
  if (status != PIPIT_OK) return status;
  *out = *pipit_reader_clip(reader);
  status = measure(reader, out);
  pipit_reader_close(reader);
  return status;
}

pipit_status pipit_clip_read(const pipit_clip *clip, int64_t first, int64_t count, float *samples) {
  pipit_reader *reader = NULL;
  const pipit_status status = pipit_reader_open(clip, &reader);
  if (status != PIPIT_OK) return status;
  const int64_t found = pipit_reader_read(reader, first, count, samples);
  pipit_reader_close(reader);
  return found == count ? PIPIT_OK : pipit_container_cut_off();
}

static void widen(float *peaks, const float *samples, int64_t frames, int32_t channels) {
  for (int64_t i = 0; i < frames * channels; i++) {
    float *const pair = peaks + 2 * (i % channels);
    pair[0] = fminf(pair[0], samples[i]);
    pair[1] = fmaxf(pair[1], samples[i]);
  }
}

pipit_status pipit_clip_peaks(const pipit_clip *clip, int32_t columns, float *peaks) {
  pipit_reader *reader = NULL;
  const pipit_status status = pipit_reader_open(clip, &reader);
  if (status != PIPIT_OK) return status;
  const int64_t frames = clip->frames;
  float block[2 * BLOCK];
  memset(peaks, 0, 2 * sizeof *peaks * (size_t)columns * (size_t)clip->channels);
  for (int64_t column = 0; column < columns; column++) {
    int64_t frame = column * frames / columns;
    const int64_t end = frames < columns ? frame + 1 : (column + 1) * frames / columns;
    for (int64_t found = 1; found > 0 && frame < end; frame += found) {
      found = pipit_reader_read(reader, frame, end - frame < BLOCK ? end - frame : BLOCK, block);
      widen(peaks + 2 * column * clip->channels, block, found, clip->channels);
    }
  }
  pipit_reader_close(reader);
  return PIPIT_OK;
}
