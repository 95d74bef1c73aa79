#include "audio/stream.h"

#include "base/array.h"

#include <AL/al.h>
#include <AL/alext.h>
#include <math.h>
#include <stdlib.h>

/* The queue lasts 0.4 s, which is how long the thread may be kept waiting. */
enum { BUFFERS = 8, BUFFERS_A_SECOND = 20, LARGEST_BUFFER = 16384 };

#define MOST_GAIN 16.0F
#define MOST_PITCH 16.0F
#define SPEAKER_ANGLE ((float)M_PI / 6)

struct pipit_stream {
  pipit_cue cue;
  pipit_reader *reader;
  ALuint source, buffers[BUFFERS];
  int32_t lengths[BUFFERS];
  uint32_t oldest, queued; /* BUFFERS is a ring. */
  /* These count frames from the clip's start as if its loop were unrolled. */
  int64_t read, unqueued, mixed;
  pipit_controls controls;
  bool waiting;
  int32_t hushed_offset, hushed_mixes;
};

static float limit(float value, float low, float high) { return fminf(fmaxf(value, low), high); }

static ALint source_integer(const pipit_stream *stream, ALenum name) {
  ALint value = 0;
  alGetSourcei(stream->source, name, &value);
  return value;
}

/* Older versions of OpenAL Soft interpolate linearly, which makes low sample rates harsh. */
static void choose_resampler(ALuint source) {
  enum { CUBIC = 2 };
  if (alGetInteger(AL_DEFAULT_RESAMPLER_SOFT) < CUBIC)
    alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, CUBIC);
}

pipit_status pipit_stream_open(const pipit_cue *cue, pipit_stream **out) {
  pipit_stream *const stream = pipit_allocate(sizeof *stream);
  stream->cue = *cue;
  /* Each turn of a loop in a file is a seek, and thousands a second would starve all the rest. */
  const int64_t latest_start = cue->clip.frames - cue->clip.rate / BUFFERS_A_SECOND;
  if (cue->clip.encoded && cue->loop_start > latest_start)
    stream->cue.loop_start = latest_start > 0 ? latest_start : 0;
  stream->read = stream->unqueued = stream->mixed = cue->first;
  stream->hushed_offset = -1;
  alGetError();
  alGenSources(1, &stream->source);
  alGenBuffers(BUFFERS, stream->buffers);
  const pipit_status status = alGetError() == AL_NO_ERROR
                                  ? pipit_reader_open(&cue->clip, &stream->reader)
                                  : pipit_fail(PIPIT_ERROR_PLATFORM, "OpenAL has no source left");
  if (status != PIPIT_OK) {
    pipit_stream_close(stream);
    return status;
  }
  alSourcef(stream->source, AL_MAX_GAIN, MOST_GAIN);
  choose_resampler(stream->source);
  *out = stream;
  return PIPIT_OK;
}

void pipit_stream_close(pipit_stream *stream) {
  if (!stream) return;
  alDeleteSources(1, &stream->source);
  alDeleteBuffers(BUFFERS, stream->buffers);
  pipit_reader_close(stream->reader);
  free(stream);
}

static int64_t wrap(const pipit_cue *cue, int64_t frame) {
  if (frame < cue->clip.frames) return frame;
  if (cue->loop_start == PIPIT_NO_LOOP) return cue->clip.frames;
  return cue->loop_start + (frame - cue->loop_start) % (cue->clip.frames - cue->loop_start);
}

int64_t pipit_stream_position(const pipit_stream *stream) {
  return wrap(&stream->cue, stream->mixed);
}

/* Reads up to WANTED frames as stereo, and returns how many.  What a damaged file lacks is silence,
   so that it keeps its length. */
static int32_t read_stereo(pipit_stream *stream, int32_t wanted, float *samples) {
  const pipit_clip *const clip = &stream->cue.clip;
  int32_t done = 0;
  while (done < wanted) {
    const int64_t first = wrap(&stream->cue, stream->read), left = clip->frames - first;
    const int32_t count = left < wanted - done ? (int32_t)left : wanted - done;
    if (count == 0) break;
    pipit_reader_read(stream->reader, first, count, samples + done * clip->channels);
    stream->read += count;
    done += count;
  }
  if (clip->channels == 1)
    for (int32_t i = 2 * done - 1; i > 0; i--) samples[i] = samples[i / 2];
  return done;
}

static void unqueue(pipit_stream *stream) {
  for (ALint left = source_integer(stream, AL_BUFFERS_PROCESSED); left > 0; left--) {
    ALuint buffer = 0;
    alSourceUnqueueBuffers(stream->source, 1, &buffer);
    stream->unqueued += stream->lengths[stream->oldest];
    stream->oldest = (stream->oldest + 1) % BUFFERS;
    stream->queued--;
  }
  stream->mixed = stream->unqueued + source_integer(stream, AL_SAMPLE_OFFSET);
}

static void refill(pipit_stream *stream) {
  const int32_t rate = stream->cue.clip.rate;
  const float frames = (float)rate * fmaxf(1, stream->controls.pitch) / BUFFERS_A_SECOND;
  float samples[2 * LARGEST_BUFFER];
  for (; stream->queued < BUFFERS; stream->queued++) {
    const uint32_t next = (stream->oldest + stream->queued) % BUFFERS;
    stream->lengths[next] = read_stereo(stream, (int32_t)fminf(frames, LARGEST_BUFFER), samples);
    if (stream->lengths[next] == 0) return;
    alBufferData(stream->buffers[next], AL_FORMAT_STEREO_FLOAT32, samples,
                 stream->lengths[next] * 2 * (ALsizei)sizeof *samples, rate);
    alSourceQueueBuffers(stream->source, 1, &stream->buffers[next]);
  }
}

/* OpenAL gives a position only to mono.  Here the far channel swings over to join the near one, so
   nothing of a stereo sound is lost, and the gain makes up for their adding up. */
static void apply(pipit_stream *stream, pipit_controls wanted) {
  const pipit_controls old = stream->controls;
  const pipit_controls next = {limit(wanted.gain, 0, MOST_GAIN),
                               limit(wanted.pitch, 1 / MOST_PITCH, MOST_PITCH),
                               limit(wanted.pan, -1, 1), wanted.paused};
  stream->controls = next;
  if (next.gain == old.gain && next.pitch == old.pitch && next.pan == old.pan) return;
  const float angles[] = {SPEAKER_ANGLE * limit(1 - 2 * next.pan, -1, 1),
                          SPEAKER_ANGLE * limit(-1 - 2 * next.pan, -1, 1)};
  alSourcefv(stream->source, AL_STEREO_ANGLES, angles);
  alSourcef(stream->source, AL_GAIN, next.gain / (1 + fabsf(next.pan)));
  alSourcef(stream->source, AL_PITCH, next.pitch);
}

bool pipit_stream_feed(pipit_stream *stream, pipit_controls controls) {
  apply(stream, controls);
  const ALint state = source_integer(stream, AL_SOURCE_STATE);
  unqueue(stream);
  /* A source that ran dry calls all its buffers played, even new ones, until it is rewound. */
  if (state == AL_STOPPED) alSourceRewind(stream->source);
  refill(stream);
  if (state == AL_PLAYING && controls.paused) alSourcePause(stream->source);
  stream->waiting = state != AL_PLAYING && !controls.paused;
  return stream->queued > 0;
}

bool pipit_stream_hush(pipit_stream *stream) {
  /* OpenAL glides to a new gain in the course of one mix, but one may be under way already. */
  enum { FIRST_LOOK_AND_TWO_MIXES = 3 };
  alSourcef(stream->source, AL_GAIN, 0);
  const ALint offset = source_integer(stream, AL_SAMPLE_OFFSET);
  if (offset != stream->hushed_offset) stream->hushed_mixes++;
  stream->hushed_offset = offset;
  stream->waiting = false;
  return stream->hushed_mixes < FIRST_LOOK_AND_TWO_MIXES &&
         source_integer(stream, AL_SOURCE_STATE) == AL_PLAYING;
}

void pipit_streams_start(pipit_stream *const *streams, uint32_t count) {
  PIPIT_ARRAY(ALuint) sources = {0};
  for (uint32_t i = 0; i < count; i++)
    if (streams[i] && streams[i]->waiting) PIPIT_PUSH(sources, streams[i]->source);
  if (sources.count > 0) alSourcePlayv((ALsizei)sources.count, sources.items);
  free(sources.items);
}
