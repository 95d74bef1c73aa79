/* clock.c: the clock, for Scheme. */
#include "bind/primitive.h"
#include "bind/runtime.h"

#define MAX_TIME_SCALE 100

static pipit_clock *the_clock(void) { return &pipit_runtime_get()->clock; }

PRIMITIVE(note_arrival, "%note-arrival!", 0, (void), "Take the real time as that of this frame.") {
  the_clock()->arrival = pipit_now();
  return SCM_UNSPECIFIED;
}

PRIMITIVE(advance_clock, "%advance-clock!", 1, (SCM now),
          "Start a frame at NOW, or at its arrival if that is #f.  Return its ticks.") {
  const double moment = scm_is_false(now) ? the_clock()->arrival : scm_to_double(now);
  if (!isfinite(moment)) pipit_raise("the time must be finite");
  return scm_from_uint32(pipit_clock_advance(the_clock(), moment));
}

PRIMITIVE(advance_clock_by, "%advance-clock-by!", 1, (SCM seconds),
          "Start a frame SECONDS after the last, whatever the real time.  Return its ticks.") {
  const double span = scm_to_double(seconds);
  if (!isfinite(span)) pipit_raise("the time must be finite");
  pipit_clock *const clock = the_clock();
  clock->last_frame = 0; /* No rounding of the real time may decide a tick. */
  const uint32_t ticks = pipit_clock_advance(clock, span);
  clock->last_frame = clock->arrival;
  return scm_from_uint32(ticks);
}

PRIMITIVE(step_clock, "%step-clock!", 0, (void), "Start a frame of exactly one tick.") {
  pipit_clock_step(the_clock());
  return SCM_UNSPECIFIED;
}

PRIMITIVE(hold_clock, "%hold-clock!", 0, (void), "Have this frame drawn without interpolation.") {
  the_clock()->fraction = 1;
  return SCM_UNSPECIFIED;
}

PRIMITIVE(wait_for_frame, "%wait-for-frame!", 0, (void), "Sleep until the next frame is due.") {
  const pipit_window *const window = pipit_runtime_window();
  /* With vsync the swap should set the pace, so the limit is a little higher than the display's. */
  const bool synced =
      !pipit_window_is_headless(window) && pipit_window_get_flags(window) & PIPIT_WINDOW_VSYNC;
  const double rate = pipit_window_refresh_rate(window) * (synced ? 1.02 : 1);
  pipit_sleep_until(pipit_clock_next_deadline(the_clock(), pipit_now(), rate));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(elapsed, "%elapsed", 0, (void), "Return the seconds since the first frame.") {
  return scm_from_double(the_clock()->elapsed);
}

PRIMITIVE(frame_delta, "%frame-delta", 0, (void), "Return the seconds between the last frames.") {
  return scm_from_double(the_clock()->frame_delta);
}

PRIMITIVE(frame_rate, "%frame-rate", 0, (void), "Return the smoothed frames per second.") {
  const double mean = the_clock()->mean_delta;
  return scm_from_double(mean > 0 ? 1 / mean : 0);
}

PRIMITIVE(tick_fraction, "%tick-fraction", 0, (void),
          "Return how far this frame is from the previous tick to the last.") {
  return scm_from_double(the_clock()->fraction);
}

PRIMITIVE(ticks_per_second, "%ticks-per-second", 0, (void), "Return the rate of ticks.") {
  return scm_from_int(PIPIT_TICKS_PER_SECOND);
}

PRIMITIVE(time_scale, "%time-scale", 0, (void), "Return the game seconds per real second.") {
  return scm_from_double(the_clock()->scale);
}

PRIMITIVE(set_time_scale, "%set-time-scale!", 1, (SCM scale), "Run time SCALE times as fast.") {
  const double value = scm_to_double(scale);
  if (!(value >= 0 && value <= MAX_TIME_SCALE)) pipit_raise("the time scale must be from 0 to 100");
  the_clock()->scale = value;
  return SCM_UNSPECIFIED;
}
