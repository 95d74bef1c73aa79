/* mixer.h: the thread that makes all sound, and the orders that the game's thread gives it.

   That thread opens the device, decodes and talks to OpenAL, so the game never waits for any of
   those, nor they for the game.  It takes no signal and knows nothing of Guile, whose collector
   therefore does not stop it.  Orders take effect together, at pipit_mixer_commit. */
#pragma once

#include "audio/stream.h"

#define PIPIT_MIXER_TRACKS 256

typedef struct pipit_mixer pipit_mixer;

/* One playing of a cue.  Zero is "none".  Orders for a track that has ended are ignored. */
typedef struct {
  uint64_t id;
} pipit_track;

/* Starts a mixer for the default device; without one it warns once, and ends each track at once.
   Unless LOOPBACK_RATE is zero it is heard only through pipit_mixer_render. */
pipit_status pipit_mixer_create(int32_t loopback_rate, pipit_mixer **out);
void pipit_mixer_destroy(pipit_mixer *mixer);

/* Returns a new track that is silent until it is controlled, or none if all are taken.  CUE's bytes
   must last until it has ended. */
pipit_track pipit_mixer_play(pipit_mixer *mixer, const pipit_cue *cue);
void pipit_mixer_control(pipit_mixer *mixer, pipit_track track, pipit_controls controls);
void pipit_mixer_stop(pipit_mixer *mixer, pipit_track track);

/* Hands over the orders since the last call, and learns which tracks have ended. */
void pipit_mixer_commit(pipit_mixer *mixer);

bool pipit_mixer_has_ended(const pipit_mixer *mixer, pipit_track track);

/* The frame that TRACK has reached, or -1 if it has not begun or has ended. */
int64_t pipit_mixer_position(pipit_mixer *mixer, pipit_track track);

/* A number below PIPIT_MIXER_TRACKS that no other track has until TRACK has ended. */
static inline uint32_t pipit_track_slot(pipit_track track) { return track.id % PIPIT_MIXER_TRACKS; }

/* Stores the next FRAMES of a loopback mixer in SAMPLES, left and right by turns.  It waits for the
   mixer's thread as it goes, so the result does not depend on timing. */
pipit_status pipit_mixer_render(pipit_mixer *mixer, int32_t frames, float *samples);
