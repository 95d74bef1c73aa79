/* reader.h: the samples of a clip, from any place in it.  A frame is a sample of each channel. */
#pragma once

#include "base/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PIPIT_MIN_SAMPLE_RATE 1000
#define PIPIT_MAX_SAMPLE_RATE 384000
#define PIPIT_MAX_SOUND_SECONDS 7200

/* A sound in memory that belongs to somebody else. */
typedef struct {
  const uint8_t *bytes;
  size_t length;
  bool encoded; /* BYTES are a file, or else FRAMES × CHANNELS floats. */
  int32_t channels, rate;
  int64_t frames;
} pipit_clip;

typedef struct pipit_reader pipit_reader;

/* Stores a reader of CLIP, whose bytes must outlive it, in *OUT.  Any thread. */
pipit_status pipit_reader_open(const pipit_clip *clip, pipit_reader **out);
void pipit_reader_close(pipit_reader *reader);

/* The clip that READER reads.  If that is a file, with the channels, rate and frames that the file
   claims. */
const pipit_clip *pipit_reader_clip(const pipit_reader *reader);

/* Stores COUNT frames, from the frame FIRST on, in SAMPLES, all of them finite.  Returns how many
   there were; the rest are silence. */
int64_t pipit_reader_read(pipit_reader *reader, int64_t first, int64_t count, float *samples);
