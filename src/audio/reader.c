#include "audio/reader.h"

#include "audio/container.h"
#include "base/array.h"

#include <math.h>
#include <pthread.h>
#include <sndfile.h>
#include <stdlib.h>

/* Floats may pass full scale, but not by so much that mixing them overflows. */
#define LOUDEST_SAMPLE 16.0F

/* Three allowances for libsndfile 1.2.0. */
enum {
  /* An MP3 frame borrows bits from those before it, and after a seek the decoder has none. */
  MP3_RUN_UP = 32768,
  /* A seek into the last page of a Vorbis file, which has up to this many frames, lands astray. */
  VORBIS_LAST_PAGE = 256 * 1024,
  /* It guesses the length of a bare MP3 from the size of the first frame, and stops there.  Told
     that the file is this much larger, it guesses too much, and stops at the true end. */
  BARE_MP3_FACTOR = 32
};

struct pipit_reader {
  pipit_clip clip;
  SNDFILE *decoder; /* Null unless the clip is encoded. */
  struct {
    const uint8_t *bytes;
    sf_count_t length, claimed_length, offset;
  } file; /* As the decoder sees it. */
  int format;
  int64_t next_frame;
};

static sf_count_t file_length(void *reader) {
  return ((const pipit_reader *)reader)->file.claimed_length;
}

static sf_count_t file_tell(void *reader) { return ((const pipit_reader *)reader)->file.offset; }

static sf_count_t file_seek(sf_count_t offset, int whence, void *data) {
  pipit_reader *const reader = data;
  const sf_count_t base = whence == SEEK_SET   ? 0
                          : whence == SEEK_CUR ? reader->file.offset
                                               : file_length(reader);
  if (offset < -base || offset > SF_COUNT_MAX - base) return -1;
  return reader->file.offset = base + offset;
}

static sf_count_t file_read(void *destination, sf_count_t count, void *data) {
  pipit_reader *const reader = data;
  const sf_count_t offset = reader->file.offset, left = reader->file.length - offset;
  if (left < 0 && count > 0 && count == file_length(reader) - offset) {
    memset(destination, 0, (size_t)count); /* It looks for a tag at the claimed end. */
  } else {
    if (count > left) count = left;
    if (count <= 0) return 0;
    memcpy(destination, reader->file.bytes + offset, (size_t)count);
  }
  reader->file.offset += count;
  return count;
}

static void show_file(pipit_reader *reader) {
  const pipit_clip *const clip = &reader->clip;
  const size_t start = pipit_container_start(clip->bytes, clip->length);
  const bool bare = pipit_container_is_bare_mp3(clip->bytes, clip->length);
  reader->file.bytes = clip->bytes + start;
  reader->file.length = (sf_count_t)(clip->length - start);
  reader->file.claimed_length = reader->file.length * (bare ? BARE_MP3_FACTOR : 1);
}

static pipit_status open_decoder(pipit_reader *reader) {
  /* libsndfile keeps the cause of a failure to open in a global. */
  static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;
  SF_VIRTUAL_IO io = {
      .get_filelen = file_length, .seek = file_seek, .read = file_read, .tell = file_tell};
  SF_INFO info = {0};
  show_file(reader);
  pthread_mutex_lock(&opening);
  reader->decoder = sf_open_virtual(&io, SFM_READ, &info, reader);
  const pipit_status status =
      reader->decoder ? PIPIT_OK
                      : pipit_fail(PIPIT_ERROR_FORMAT, "the file is damaged or unsupported (%s)",
                                   sf_strerror(NULL));
  pthread_mutex_unlock(&opening);
  if (status != PIPIT_OK) return status;
  if (!info.seekable)
    return pipit_fail(PIPIT_ERROR_FORMAT, "its compression is not supported; save it as plain PCM");
  reader->clip.channels = info.channels;
  reader->clip.rate = info.samplerate;
  reader->clip.frames = info.frames;
  reader->format = info.format;
  return PIPIT_OK;
}

static pipit_status check_format(const pipit_clip *clip) {
  if (clip->channels < 1 || clip->channels > 2)
    return pipit_fail(PIPIT_ERROR_FORMAT, "it has %d channels; save it as mono or stereo",
                      clip->channels);
  if (clip->rate < PIPIT_MIN_SAMPLE_RATE || clip->rate > PIPIT_MAX_SAMPLE_RATE)
    return pipit_fail(PIPIT_ERROR_FORMAT, "its sample rate is %d, and must be from %d to %d",
                      clip->rate, PIPIT_MIN_SAMPLE_RATE, PIPIT_MAX_SAMPLE_RATE);
  if (!clip->encoded && (uint64_t)clip->frames > clip->length / sizeof(float) / clip->channels)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "a sound has fewer samples than it should");
  return PIPIT_OK;
}

pipit_status pipit_reader_open(const pipit_clip *clip, pipit_reader **out) {
  pipit_reader *const reader = pipit_allocate(sizeof *reader);
  reader->clip = *clip;
  pipit_status status = clip->encoded ? open_decoder(reader) : PIPIT_OK;
  if (status == PIPIT_OK) status = check_format(&reader->clip);
  if (status == PIPIT_OK && clip->channels != 0 && clip->channels != reader->clip.channels)
    status = pipit_fail(PIPIT_ERROR_ARGUMENT, "a sound has other channels than it should");
  if (status != PIPIT_OK) pipit_reader_close(reader);
  *out = status == PIPIT_OK ? reader : NULL;
  return status;
}

void pipit_reader_close(pipit_reader *reader) {
  if (reader && reader->decoder) sf_close(reader->decoder);
  free(reader);
}

const pipit_clip *pipit_reader_clip(const pipit_reader *reader) { return &reader->clip; }

/* A Vorbis decoder that has been used may keep a stale block through a seek. */
static bool renew_decoder(pipit_reader *reader) {
  sf_close(reader->decoder);
  reader->file.offset = 0;
  return open_decoder(reader) == PIPIT_OK;
}

static bool seek(pipit_reader *reader, int64_t goal) {
  enum { BLOCK = 1024 };
  float unwanted[2 * BLOCK];
  int64_t frame = goal;
  if ((reader->format & SF_FORMAT_TYPEMASK) == SF_FORMAT_MPEG) frame -= MP3_RUN_UP;
  if ((reader->format & SF_FORMAT_SUBMASK) == SF_FORMAT_VORBIS) {
    const int64_t latest = reader->clip.frames - VORBIS_LAST_PAGE;
    if (frame > latest) frame = latest;
    if (reader->next_frame != 0 && !renew_decoder(reader)) return false;
  }
  if (frame < 0) frame = 0;
  if (sf_seek(reader->decoder, frame, SEEK_SET) != frame) return false;
  for (int64_t found = 1; found > 0 && frame < goal; frame += found)
    found = sf_readf_float(reader->decoder, unwanted, goal - frame < BLOCK ? goal - frame : BLOCK);
  return frame == goal;
}

static int64_t decode(pipit_reader *reader, int64_t first, int64_t count, float *samples) {
  if (!reader->decoder) return 0;
  const bool placed = first == reader->next_frame || seek(reader, first);
  const int64_t found = placed ? sf_readf_float(reader->decoder, samples, count) : 0;
  reader->next_frame = found > 0 ? first + found : -1;
  return found > 0 ? found : 0;
}

int64_t pipit_reader_read(pipit_reader *reader, int64_t first, int64_t count, float *samples) {
  const pipit_clip *const clip = &reader->clip;
  const size_t frame_size = (size_t)clip->channels * sizeof *samples;
  int64_t found = count < clip->frames - first ? count : clip->frames - first;
  if (found <= 0)
    found = 0;
  else if (clip->encoded)
    found = decode(reader, first, found, samples);
  else
    memcpy(samples, clip->bytes + (size_t)first * frame_size, (size_t)found * frame_size);
  for (int64_t i = 0; i < found * clip->channels; i++)
    if (!(fabsf(samples[i]) <= LOUDEST_SAMPLE))
      samples[i] = isnan(samples[i]) ? 0 : copysignf(LOUDEST_SAMPLE, samples[i]);
  memset(samples + found * clip->channels, 0, (size_t)(count - found) * frame_size);
  return found;
}
