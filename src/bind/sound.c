/* sound.c: sound files and the mixer, for Scheme.

   A clip is a list (BYTES ENCODED? CHANNELS RATE FRAMES).  The mixer's thread reads the bytevector
   where it lies, so each track keeps its own from the collector. */
#include "audio/clip.h"
#include "audio/mixer.h"
#include "bind/primitive.h"
#include "bind/runtime.h"

enum { MOST_FRAMES_AT_ONCE = 1 << 24, MOST_COLUMNS = 16384 };

static pipit_mixer *mixer;
static struct {
  pipit_track track;
  SCM bytes;
} kept[PIPIT_MIXER_TRACKS];

static pipit_mixer *open_mixer(void) {
  pipit_runtime_get();
  if (!mixer) pipit_raise("the mixer is not open");
  return mixer;
}

static void release_ended_tracks(void) {
  for (uint32_t slot = 0; slot < PIPIT_MIXER_TRACKS; slot++)
    if (kept[slot].track.id && (!mixer || pipit_mixer_has_ended(mixer, kept[slot].track))) {
      scm_gc_unprotect_object(kept[slot].bytes);
      kept[slot].track = (pipit_track){0};
      kept[slot].bytes = SCM_BOOL_F;
    }
}

static int32_t to_rate(SCM rate) {
  return (int32_t)scm_to_signed_integer(rate, PIPIT_MIN_SAMPLE_RATE, PIPIT_MAX_SAMPLE_RATE);
}

static pipit_clip to_clip(SCM clip) {
  const size_t length = scm_c_bytevector_length(scm_car(clip));
  const int32_t rate = to_rate(scm_cadddr(clip));
  return (pipit_clip){.bytes = pipit_to_bytes(scm_car(clip), length),
                      .length = length,
                      .encoded = scm_is_true(scm_cadr(clip)),
                      .channels = (int32_t)scm_to_signed_integer(scm_caddr(clip), 1, 2),
                      .rate = rate,
                      .frames = scm_to_signed_integer(scm_car(scm_cddddr(clip)), 1,
                                                      (int64_t)rate * PIPIT_MAX_SOUND_SECONDS)};
}

static pipit_track to_track(SCM track) { return (pipit_track){scm_to_uint64(track)}; }

static SCM make_floats(int64_t count) {
  return scm_make_f32vector(scm_from_int64(count), SCM_UNDEFINED);
}

static float *floats_of(SCM vector) { return (float *)SCM_BYTEVECTOR_CONTENTS(vector); }

PRIMITIVE(inspect_sound, "%inspect-sound", 1, (SCM file),
          "Return the clip of the bytevector FILE, or a string that says why it is none.") {
  const size_t length = scm_c_bytevector_length(file);
  pipit_clip clip;
  if (pipit_clip_inspect(pipit_to_bytes(file, length), length, &clip) != PIPIT_OK)
    return pipit_from_text(pipit_last_error());
  return scm_list_5(file, SCM_BOOL_T, scm_from_int32(clip.channels), scm_from_int32(clip.rate),
                    scm_from_int64(clip.frames));
}

PRIMITIVE(clip_samples, "%clip-samples", 3, (SCM list, SCM first, SCM count),
          "Return COUNT frames of a clip from FIRST on, as an f32vector, or a string that says why "
          "not.") {
  const pipit_clip clip = to_clip(list);
  const int64_t start = scm_to_signed_integer(first, 0, clip.frames);
  const int64_t frames = scm_to_signed_integer(count, 0, MOST_FRAMES_AT_ONCE);
  const SCM samples = make_floats(frames * clip.channels);
  const pipit_status status = pipit_clip_read(&clip, start, frames, floats_of(samples));
  scm_remember_upto_here_1(list);
  return status == PIPIT_OK ? samples : pipit_from_text(pipit_last_error());
}

PRIMITIVE(clip_peaks, "%clip-peaks", 2, (SCM list, SCM count),
          "Return an f32vector of the lowest and highest sample of each channel, in each of COUNT "
          "parts of a clip.") {
  const pipit_clip clip = to_clip(list);
  const int32_t columns = (int32_t)scm_to_signed_integer(count, 1, MOST_COLUMNS);
  const SCM peaks = make_floats(2 * columns * clip.channels);
  pipit_check(pipit_clip_peaks(&clip, columns, floats_of(peaks)));
  scm_remember_upto_here_1(list);
  return peaks;
}

PRIMITIVE(
    start_mixer, "%open-mixer!", 1, (SCM loopback_rate),
    "Open the loopback device at LOOPBACK-RATE, or if that is the symbol real, the real one.") {
  const int32_t rate =
      scm_is_eq(loopback_rate, scm_from_utf8_symbol("real")) ? 0 : to_rate(loopback_rate);
  pipit_runtime_get();
  if (mixer) pipit_raise("the mixer is open already");
  pipit_check(pipit_mixer_create(rate, &mixer));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(mixer_is_open, "%mixer-open?", 0, (void), "Return true if the mixer is open.") {
  return scm_from_bool(mixer != NULL);
}

PRIMITIVE(close_mixer, "%close-mixer!", 0, (void), "Close the mixer, if it is open.") {
  pipit_runtime_get();
  pipit_mixer_destroy(mixer);
  mixer = NULL;
  release_ended_tracks();
  return SCM_UNSPECIFIED;
}

PRIMITIVE(play_track, "%play-track!", 3, (SCM list, SCM first, SCM loop_start),
          "Return a track that plays a clip from the frame FIRST, and then for ever from "
          "LOOP-START unless that is #f; or #f if all are taken.") {
  pipit_cue cue = {.clip = to_clip(list), .loop_start = PIPIT_NO_LOOP};
  cue.first = scm_to_signed_integer(first, 0, cue.clip.frames - 1);
  if (scm_is_true(loop_start))
    cue.loop_start = scm_to_signed_integer(loop_start, 0, cue.clip.frames - 1);
  const pipit_track track = pipit_mixer_play(open_mixer(), &cue);
  if (!track.id) return SCM_BOOL_F;
  kept[pipit_track_slot(track)].track = track;
  kept[pipit_track_slot(track)].bytes = scm_gc_protect_object(scm_car(list));
  return scm_from_uint64(track.id);
}

PRIMITIVE(control_track, "%control-track!", 5,
          (SCM track, SCM gain, SCM pitch, SCM pan, SCM paused),
          "Say how TRACK is to sound.  Return false if it has ended.") {
  const pipit_controls controls = {pipit_to_float(gain), pipit_to_float(pitch), pipit_to_float(pan),
                                   scm_is_true(paused)};
  pipit_mixer_control(open_mixer(), to_track(track), controls);
  return scm_from_bool(!pipit_mixer_has_ended(mixer, to_track(track)));
}

PRIMITIVE(stop_track, "%stop-track!", 1, (SCM track), "End TRACK.") {
  pipit_mixer_stop(open_mixer(), to_track(track));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(track_position, "%track-position", 1, (SCM track),
          "Return the frame that the device has reached in TRACK, or #f.") {
  const int64_t frame = pipit_mixer_position(open_mixer(), to_track(track));
  return frame < 0 ? SCM_BOOL_F : scm_from_int64(frame);
}

PRIMITIVE(commit_tracks, "%commit-tracks!", 0, (void),
          "Have all that was said of tracks take effect.") {
  pipit_mixer_commit(open_mixer());
  release_ended_tracks();
  return SCM_UNSPECIFIED;
}

PRIMITIVE(render_sound, "%render-sound", 1, (SCM count),
          "Return the next COUNT frames of the loopback device, as a stereo f32vector.") {
  const int32_t frames = (int32_t)scm_to_signed_integer(count, 0, 1 << 18);
  const SCM samples = make_floats(2 * frames);
  pipit_check(pipit_mixer_render(open_mixer(), frames, floats_of(samples)));
  return samples;
}
