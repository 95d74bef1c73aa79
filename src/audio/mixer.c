#include "audio/mixer.h"

#include "audio/device.h"
#include "base/array.h"
#include "base/log.h"
#include "base/thread.h"

#include <stdlib.h>
#include <time.h>

enum { TRACKS = PIPIT_MIXER_TRACKS, NAP_NS = 10000000, SECOND_NS = 1000000000 };
enum { STACK_BYTES = 2 << 20, RENDER_SLICE = 1024 };

#ifdef __APPLE__
#define NAP_CLOCK CLOCK_REALTIME
#else
#define NAP_CLOCK CLOCK_MONOTONIC
#endif

typedef struct {
  uint64_t id; /* Zero while the slot is vacant. */
  pipit_cue cue;
  pipit_controls controls;
  bool stopped;
} order;

typedef struct {
  uint64_t id; /* Of the last track that the thread has seen in this slot. */
  int64_t position;
  bool ended;
} report;

struct pipit_mixer {
  int32_t loopback_rate;
  pthread_t thread;
  struct {
    order orders[TRACKS];
    uint64_t serial;
  } game;
  struct {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    order orders[TRACKS];
    report reports[TRACKS];
    uint64_t asked, answered; /* Rounds of the thread. */
    bool quitting;
  } shared;
  struct {
    pipit_device device;
    order orders[TRACKS];
    report reports[TRACKS];
    pipit_stream *streams[TRACKS];
  } own;
};

/* The mixer's thread */

static void end_track(pipit_mixer *mixer, uint32_t slot) {
  pipit_stream_close(mixer->own.streams[slot]);
  mixer->own.streams[slot] = NULL;
  mixer->own.reports[slot].ended = true;
}

static void close_device(pipit_mixer *mixer) {
  for (uint32_t slot = 0; slot < TRACKS; slot++) end_track(mixer, slot);
  pipit_device_close(&mixer->own.device);
}

static bool serve_track(pipit_mixer *mixer, uint32_t slot) {
  const order *const wanted = &mixer->own.orders[slot];
  report *const state = &mixer->own.reports[slot];
  pipit_stream **const stream = &mixer->own.streams[slot];
  if (wanted->id != 0 && wanted->id != state->id) {
    *state = (report){.id = wanted->id};
    if (mixer->own.device.handle && pipit_stream_open(&wanted->cue, stream) != PIPIT_OK)
      PIPIT_LOG(DEBUG, "a sound is left out: %s", pipit_last_error());
  }
  const bool lasts = *stream && (wanted->stopped ? pipit_stream_hush(*stream)
                                                 : pipit_stream_feed(*stream, wanted->controls));
  if (lasts)
    state->position = pipit_stream_position(*stream);
  else
    end_track(mixer, slot);
  return lasts;
}

/* Returns whether any track goes on. */
static bool serve_tracks(pipit_mixer *mixer) {
  if (mixer->own.device.handle && !pipit_device_is_connected(&mixer->own.device)) {
    PIPIT_LOG(WARN, "the sound device is gone, so the game goes on in silence");
    close_device(mixer);
  }
  bool busy = false;
  for (uint32_t slot = 0; slot < TRACKS; slot++) busy |= serve_track(mixer, slot);
  pipit_streams_start(mixer->own.streams, TRACKS);
  return busy;
}

static void nap(pipit_mixer *mixer) {
  struct timespec end;
  clock_gettime(NAP_CLOCK, &end);
  end.tv_sec += (end.tv_nsec + NAP_NS) / SECOND_NS;
  end.tv_nsec = (end.tv_nsec + NAP_NS) % SECOND_NS;
  pthread_cond_timedwait(&mixer->shared.changed, &mixer->shared.lock, &end);
}

static void *run(void *data) {
  pipit_mixer *const mixer = data;
  if (pipit_device_open(&mixer->own.device, mixer->loopback_rate, TRACKS) != PIPIT_OK)
    PIPIT_LOG(WARN, "%s, so the game runs in silence", pipit_last_error());
  pthread_mutex_lock(&mixer->shared.lock);
  while (!mixer->shared.quitting) {
    const uint64_t round = mixer->shared.asked;
    memcpy(mixer->own.orders, mixer->shared.orders, sizeof mixer->own.orders);
    pthread_mutex_unlock(&mixer->shared.lock);
    const bool busy = serve_tracks(mixer);
    pthread_mutex_lock(&mixer->shared.lock);
    memcpy(mixer->shared.reports, mixer->own.reports, sizeof mixer->own.reports);
    mixer->shared.answered = round;
    pthread_cond_broadcast(&mixer->shared.changed);
    if (mixer->shared.asked != round || mixer->shared.quitting) continue;
    if (busy)
      nap(mixer);
    else
      pthread_cond_wait(&mixer->shared.changed, &mixer->shared.lock);
  }
  pthread_mutex_unlock(&mixer->shared.lock);
  close_device(mixer);
  return NULL;
}

/* The game's thread */

static void release(pipit_mixer *mixer) {
  pthread_cond_destroy(&mixer->shared.changed);
  pthread_mutex_destroy(&mixer->shared.lock);
  free(mixer);
}

pipit_status pipit_mixer_create(int32_t loopback_rate, pipit_mixer **out) {
  pipit_mixer *const mixer = pipit_allocate(sizeof *mixer);
  mixer->loopback_rate = loopback_rate;
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
#ifndef __APPLE__
  pthread_condattr_setclock(&attributes, NAP_CLOCK);
#endif
  pthread_cond_init(&mixer->shared.changed, &attributes);
  pthread_condattr_destroy(&attributes);
  pthread_mutex_init(&mixer->shared.lock, NULL);
  const int error = pipit_thread_start(&mixer->thread, STACK_BYTES, run, mixer);
  if (error) {
    release(mixer);
    return pipit_fail(PIPIT_ERROR_PLATFORM, "no thread for sound: %s", strerror(error));
  }
  *out = mixer;
  return PIPIT_OK;
}

void pipit_mixer_destroy(pipit_mixer *mixer) {
  if (!mixer) return;
  pthread_mutex_lock(&mixer->shared.lock);
  mixer->shared.quitting = true;
  pthread_cond_broadcast(&mixer->shared.changed);
  pthread_mutex_unlock(&mixer->shared.lock);
  pthread_join(mixer->thread, NULL);
  release(mixer);
}

pipit_track pipit_mixer_play(pipit_mixer *mixer, const pipit_cue *cue) {
  for (uint32_t slot = 0; slot < TRACKS; slot++)
    if (mixer->game.orders[slot].id == 0) {
      const pipit_track track = {++mixer->game.serial * TRACKS + slot};
      mixer->game.orders[slot] = (order){.id = track.id, .cue = *cue, .controls.pitch = 1};
      return track;
    }
  return (pipit_track){0};
}

bool pipit_mixer_has_ended(const pipit_mixer *mixer, pipit_track track) {
  return track.id == 0 || mixer->game.orders[pipit_track_slot(track)].id != track.id;
}

void pipit_mixer_control(pipit_mixer *mixer, pipit_track track, pipit_controls controls) {
  if (!pipit_mixer_has_ended(mixer, track))
    mixer->game.orders[pipit_track_slot(track)].controls = controls;
}

void pipit_mixer_stop(pipit_mixer *mixer, pipit_track track) {
  if (!pipit_mixer_has_ended(mixer, track))
    mixer->game.orders[pipit_track_slot(track)].stopped = true;
}

void pipit_mixer_commit(pipit_mixer *mixer) {
  pthread_mutex_lock(&mixer->shared.lock);
  for (uint32_t slot = 0; slot < TRACKS; slot++) {
    const report *const state = &mixer->shared.reports[slot];
    if (state->ended && state->id == mixer->game.orders[slot].id) mixer->game.orders[slot].id = 0;
  }
  memcpy(mixer->shared.orders, mixer->game.orders, sizeof mixer->game.orders);
  mixer->shared.asked++;
  pthread_cond_broadcast(&mixer->shared.changed);
  pthread_mutex_unlock(&mixer->shared.lock);
}

int64_t pipit_mixer_position(pipit_mixer *mixer, pipit_track track) {
  pthread_mutex_lock(&mixer->shared.lock);
  const report state = mixer->shared.reports[pipit_track_slot(track)];
  pthread_mutex_unlock(&mixer->shared.lock);
  return track.id != 0 && state.id == track.id && !state.ended ? state.position : -1;
}

static void await_round(pipit_mixer *mixer) {
  pthread_mutex_lock(&mixer->shared.lock);
  const uint64_t round = ++mixer->shared.asked;
  pthread_cond_broadcast(&mixer->shared.changed);
  while (mixer->shared.answered < round)
    pthread_cond_wait(&mixer->shared.changed, &mixer->shared.lock);
  pthread_mutex_unlock(&mixer->shared.lock);
}

pipit_status pipit_mixer_render(pipit_mixer *mixer, int32_t frames, float *samples) {
  if (mixer->loopback_rate) await_round(mixer);
  if (!mixer->loopback_rate || !mixer->own.device.handle)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "there is no loopback device");
  for (int32_t done = 0; done < frames; done += RENDER_SLICE) {
    pipit_device_render(&mixer->own.device,
                        frames - done < RENDER_SLICE ? frames - done : RENDER_SLICE,
                        samples + 2 * done);
    await_round(mixer);
  }
  return PIPIT_OK;
}
