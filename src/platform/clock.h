/* clock.h: turns real time into fixed ticks.  Times are seconds.  The caller supplies the time, so
   that a test or a host can own it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PIPIT_TICKS_PER_SECOND 60

/* A frame makes up for no more than this, so a slow game slows down rather than stalls. */
#define PIPIT_MAX_CATCH_UP (5.0 / PIPIT_TICKS_PER_SECOND)

typedef struct {
  double scale;       /* Game seconds per real second. */
  double elapsed;     /* Real time since the first frame. */
  double frame_delta; /* Real time between the last two frames. */
  double mean_delta;  /* The same, smoothed. */
  double fraction;    /* How far the frame is from the previous tick to the latest, 0 to 1. */
  double owed;        /* Ticks due but not yet run; below 1.25 between frames. */
  double arrival;     /* When this frame began, for a caller that advances later. */
  double last_frame, deadline;
  bool started;
} pipit_clock;

#define PIPIT_CLOCK_INIT ((pipit_clock){.scale = 1, .fraction = 1})

/* Monotonic time since an arbitrary moment. */
double pipit_now(void);

/* Sleeps until pipit_now reaches MOMENT. */
void pipit_sleep_until(double moment);

/* Starts a frame at NOW and returns how many ticks it must run. */
uint32_t pipit_clock_advance(pipit_clock *clock, double now);

/* Starts a frame that runs one tick whatever the time, and is drawn without interpolation. */
void pipit_clock_step(pipit_clock *clock);

/* The moment before which the next frame must not start, to keep to RATE frames a second. */
double pipit_clock_next_deadline(pipit_clock *clock, double now, double rate);
