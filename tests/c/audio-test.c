/* Sound files that libsndfile writes here, and what the loopback device makes of them. */
#include "check.h"

#include "audio/clip.h"
#include "audio/mixer.h"
#include "base/array.h"

#include <math.h>
#include <signal.h>
#include <sndfile.h>
#include <unistd.h>

enum { RATE = 24000, FRAMES = 20011 };

static const int formats[] = {
    SF_FORMAT_WAV | SF_FORMAT_PCM_16,   SF_FORMAT_WAV | SF_FORMAT_FLOAT,
    SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, SF_FORMAT_WAV | SF_FORMAT_PCM_16 | SF_ENDIAN_BIG,
    SF_FORMAT_FLAC | SF_FORMAT_PCM_16,  SF_FORMAT_OGG | SF_FORMAT_VORBIS,
    SF_FORMAT_OGG | SF_FORMAT_OPUS,     SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III};
enum { WAV, FLAC = 4, VORBIS, OPUS, MP3 };

static const pipit_controls plain = {.gain = 1, .pitch = 1};

static float tone(int64_t frame, int channel) {
  return 0.4F * sinf((float)frame * (channel ? 0.031F : 0.073F));
}

/* The bytes are good until the next call. */
static pipit_clip encode_frames(int format, int channels, int frames) {
  static uint8_t bytes[1 << 20];
  FILE *const file = tmpfile();
  SF_INFO info = {.samplerate = RATE, .channels = channels, .format = format};
  SNDFILE *const encoder = sf_open_fd(dup(fileno(file)), SFM_WRITE, &info, SF_TRUE);
  assert_non_null(encoder);
  for (int frame = 0; frame < frames; frame++) {
    const float samples[6] = {tone(frame, 0), tone(frame, 1)};
    assert_int_equal(sf_writef_float(encoder, samples, 1), 1);
  }
  sf_close(encoder);
  const ssize_t length = pread(fileno(file), bytes, sizeof bytes, 0);
  fclose(file);
  return (pipit_clip){.bytes = bytes, .length = (size_t)length};
}

static pipit_clip encode(int format, int channels) {
  return encode_frames(format, channels, FRAMES);
}

static pipit_clip inspected(pipit_clip file) {
  pipit_clip clip;
  if (pipit_clip_inspect(file.bytes, file.length, &clip) != PIPIT_OK)
    fail_msg("%s", pipit_last_error());
  return clip;
}

static const char *refusal(const uint8_t *bytes, size_t length) {
  pipit_clip clip;
  return pipit_clip_inspect(bytes, length, &clip) == PIPIT_OK ? "none" : pipit_last_error();
}

static pipit_mixer *loopback(void) {
  pipit_mixer *mixer = NULL;
  assert_int_equal(pipit_mixer_create(RATE, &mixer), PIPIT_OK);
  return mixer;
}

static pipit_track start(pipit_mixer *mixer, pipit_cue cue) {
  const pipit_track track = pipit_mixer_play(mixer, &cue);
  pipit_mixer_control(mixer, track, plain);
  return track;
}

static const float *render(pipit_mixer *mixer, int32_t frames) {
  static float samples[8 * FRAMES];
  pipit_mixer_commit(mixer);
  assert_int_equal(pipit_mixer_render(mixer, frames, samples), PIPIT_OK);
  return samples;
}

TEST(each_format_gives_back_its_length_and_its_tone) {
  static float samples[2 * FRAMES];
  for (size_t f = 0; f < PIPIT_COUNT_OF(formats); f++)
    for (int channels = 1; channels <= 2; channels++) {
      const pipit_clip clip = inspected(encode(formats[f], channels));
      assert_int_equal(clip.channels, channels);
      assert_int_equal(clip.rate, RATE);
      assert_int_equal(clip.frames, FRAMES);
      assert_int_equal(pipit_clip_read(&clip, 0, FRAMES, samples), PIPIT_OK);
      for (int i = 2000; i < FRAMES * channels - 2000; i++)
        assert_float_equal(samples[i], tone(i / channels, i % channels), f > FLAC ? 0.1 : 1e-4);
    }
}

TEST(a_file_that_is_cut_off_anywhere_is_refused) {
  for (size_t f = 0; f < PIPIT_COUNT_OF(formats); f++) {
    const pipit_clip file = encode(formats[f], 2);
    for (size_t i = 0; i < 300; i++) {
      const size_t length = i < 100 ? i : i < 200 ? file.length + 99 - i : pick(file.length);
      if (strcmp(refusal(file.bytes, length), "none") == 0)
        fail_msg("format %zu is taken with %zu of %zu bytes", f, length, file.length);
    }
  }
}

TEST(an_ogg_file_that_ends_between_pages_is_refused) {
  const pipit_clip file = encode(formats[VORBIS], 2);
  int pages = 0;
  for (size_t i = 12; i + 4 < file.length; i++)
    if (memcmp(file.bytes + i, "OggS", 4) == 0) {
      assert_contains(refusal(file.bytes, i), "cut off");
      pages++;
    }
  assert_true(pages >= 2);
}

TEST(a_file_that_does_not_state_its_length_is_measured) {
  pipit_clip file = encode(formats[WAV], 1);
  memset((uint8_t *)file.bytes + 4, 0xFF, 4);
  memset((uint8_t *)file.bytes + 40, 0xFF, 4);
  assert_int_equal(inspected(file).frames, FRAMES);
  file = encode(formats[FLAC], 1);
  memset((uint8_t *)file.bytes + 22, 0, 4);
  assert_int_equal(inspected(file).frames, FRAMES);
}

TEST(an_mp3_of_varying_bit_rate_plays_to_its_end_without_its_header) {
  pipit_clip file = encode(formats[MP3], 2);
  const uint8_t *const second = memmem(file.bytes + 150, file.length - 150, file.bytes, 2);
  assert_non_null(second);
  file = (pipit_clip){.bytes = second, .length = file.length - (size_t)(second - file.bytes)};
  assert_in_range(inspected(file).frames, FRAMES, FRAMES + 3000);
}

TEST(a_seek_lands_on_its_frame) {
  enum { LONG = 20 * FRAMES, BLOCK = 64 };
  static float whole[LONG];
  for (size_t f = FLAC; f < PIPIT_COUNT_OF(formats); f++) {
    const int frames = f == VORBIS ? LONG : 3 * FRAMES;
    const pipit_clip clip = inspected(encode_frames(formats[f], 1, frames));
    assert_int_equal(pipit_clip_read(&clip, 0, frames, whole), PIPIT_OK);
    pipit_reader *reader = NULL;
    assert_int_equal(pipit_reader_open(&clip, &reader), PIPIT_OK);
    for (int i = 0; i < 100; i++) {
      const int64_t frame = i == 0 ? frames - BLOCK : (int)pick(frames - BLOCK);
      float found[BLOCK];
      assert_int_equal(pipit_reader_read(reader, frame, BLOCK, found), BLOCK);
      for (int j = 0; j < BLOCK; j++) assert_float_equal(found[j], whole[frame + j], 1e-4);
    }
    pipit_reader_close(reader);
  }
}

TEST(a_tag_before_or_after_the_sound_changes_nothing) {
  static uint8_t tagged[1 << 20] = {'I', 'D', '3', 3, 0, 0, 0, 0, 0, 100}; /* And padding. */
  const size_t kinds[] = {FLAC, MP3};
  for (size_t i = 0; i < PIPIT_COUNT_OF(kinds); i++) {
    const pipit_clip file = encode(formats[kinds[i]], 2);
    memcpy(tagged + 138, file.bytes, file.length);
    memset(tagged + 138 + file.length, 0, 128);
    memcpy(tagged + 138 + file.length, "TAG", 4);
    assert_int_equal(inspected((pipit_clip){.bytes = tagged, .length = file.length + 266}).frames,
                     FRAMES);
  }
}

TEST(files_past_the_limits_are_refused) {
  pipit_clip file = encode(formats[WAV], 6);
  assert_contains(refusal(file.bytes, file.length), "6 channels");
  file = encode(formats[FLAC], 1);
  memset((uint8_t *)file.bytes + 22, 0x7F, 4);
  assert_contains(refusal(file.bytes, file.length), "limit of 120 minutes");
  file = encode(SF_FORMAT_AIFF | SF_FORMAT_PCM_16, 1);
  assert_contains(refusal(file.bytes, file.length), "not a WAV");
  file = encode(SF_FORMAT_WAV | SF_FORMAT_GSM610, 1);
  assert_contains(refusal(file.bytes, file.length), "compression is not supported");
}

TEST(a_file_streams_and_loops_sample_for_sample) {
  static float whole[2 * FRAMES];
  for (size_t f = 0; f < PIPIT_COUNT_OF(formats); f++)
    for (int64_t loop_start = 0; loop_start < FRAMES; loop_start += 12345) {
      const pipit_clip clip = inspected(encode(formats[f], 2));
      assert_int_equal(pipit_clip_read(&clip, 0, FRAMES, whole), PIPIT_OK);
      pipit_mixer *const mixer = loopback();
      start(mixer, (pipit_cue){clip, 0, loop_start});
      const float *const heard = render(mixer, 4 * FRAMES);
      float worst = 0;
      for (int64_t i = 0, at = 0; i < 8 * FRAMES; i++) {
        worst = fmaxf(worst, fabsf(heard[i] - whole[at]));
        if (++at == 2 * FRAMES) at = 2 * loop_start;
      }
      pipit_mixer_destroy(mixer);
      if (worst > 1e-4) fail_msg("format %zu from %d is off by %g", f, (int)loop_start, worst);
    }
}

TEST(tracks_run_out_and_come_back) {
  const pipit_clip clip = inspected(encode(formats[WAV], 1));
  const pipit_cue tail = {clip, FRAMES - 10, PIPIT_NO_LOOP};
  pipit_mixer *const mixer = loopback();
  const pipit_track first = start(mixer, tail);
  for (int i = 1; i < PIPIT_MIXER_TRACKS; i++) assert_true(start(mixer, tail).id != 0);
  assert_int_equal(start(mixer, tail).id, 0);
  render(mixer, 100);
  pipit_mixer_commit(mixer);
  assert_true(pipit_mixer_has_ended(mixer, first));

  const pipit_track next = start(mixer, (pipit_cue){clip, 100, PIPIT_NO_LOOP});
  assert_int_equal(pipit_track_slot(next), pipit_track_slot(first));
  pipit_mixer_stop(mixer, first);
  assert_float_equal(render(mixer, 5000)[2 * 4999], tone(5099, 0), 1e-3);
  assert_int_equal(pipit_mixer_position(mixer, next), 5100);
  assert_int_equal(pipit_mixer_position(mixer, first), -1);
  pipit_mixer_destroy(mixer);
}

TEST(samples_that_are_no_numbers_are_silence) {
  const float samples[] = {NAN, INFINITY, -1e30F, 0.5F};
  const pipit_clip clip = {(const uint8_t *)samples, sizeof samples, false, 1, RATE, 4};
  float read[4];
  assert_int_equal(pipit_clip_read(&clip, 0, 4, read), PIPIT_OK);
  assert_memory_equal(read, ((float[]){0, 16, -16, 0.5F}), sizeof read);
}

TEST(the_mixer_takes_no_signal) {
  pipit_mixer *const mixer = loopback();
  render(mixer, 1);
  sigset_t one, usual;
  sigemptyset(&one);
  sigaddset(&one, SIGUSR1);
  pthread_sigmask(SIG_BLOCK, &one, &usual);
  assert_false(sigismember(&usual, SIGUSR1));
  kill(getpid(), SIGUSR1); /* Any thread that took it would end the process. */
  render(mixer, 1);
  int taken = 0;
  assert_int_equal(sigwait(&one, &taken), 0);
  pthread_sigmask(SIG_SETMASK, &usual, NULL);
  pipit_mixer_destroy(mixer);
}

RUN_TESTS(T(each_format_gives_back_its_length_and_its_tone),
          T(a_file_that_is_cut_off_anywhere_is_refused),
          T(an_ogg_file_that_ends_between_pages_is_refused),
          T(a_file_that_does_not_state_its_length_is_measured),
          T(an_mp3_of_varying_bit_rate_plays_to_its_end_without_its_header),
          T(a_seek_lands_on_its_frame), T(a_tag_before_or_after_the_sound_changes_nothing),
          T(files_past_the_limits_are_refused), T(a_file_streams_and_loops_sample_for_sample),
          T(tracks_run_out_and_come_back), T(samples_that_are_no_numbers_are_silence),
          T(the_mixer_takes_no_signal))
