#include "platform/clock.h"

#include <math.h>
#include <time.h>

#define MOST_LATENESS 0.25 /* Ticks. */

double pipit_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void pipit_sleep_until(double moment) {
  /* The collector's signals cut a sleep short. */
  for (double left; (left = moment - pipit_now()) > 0;) {
    const struct timespec span = {(time_t)left, (long)(fmod(left, 1) * 1e9)};
    nanosleep(&span, NULL);
  }
}

static void count_frame(pipit_clock *clock, double delta) {
  clock->frame_delta = delta;
  clock->elapsed += delta;
  clock->mean_delta = clock->mean_delta > 0 ? clock->mean_delta * 0.95 + delta * 0.05 : delta;
}

/* Frames drift against ticks, and near the border jitter would give 0 ticks and then 2, again and
   again.  So a tick that a frame of this LENGTH does not usually have waits, if it is barely due.
 */
static double ticks_to_run(double owed, double length) {
  const double due = floor(owed), usual = length > 0 ? fmax(round(length), 1) : 0;
  return due > usual && owed - due < MOST_LATENESS ? due - 1 : due;
}

uint32_t pipit_clock_advance(pipit_clock *clock, double now) {
  const double tick = 1.0 / PIPIT_TICKS_PER_SECOND;
  count_frame(clock, clock->started ? fmax(now - clock->last_frame, 0) : tick);
  /* Starting between two ticks keeps the jitter of 60 frames a second from giving 0 and then 2. */
  if (!clock->started) clock->owed = 0.5;
  clock->started = true;
  clock->last_frame = now;

  const double length = fmin(clock->frame_delta, PIPIT_MAX_CATCH_UP) * clock->scale / tick;
  clock->owed += length;
  const double ticks = ticks_to_run(clock->owed, length);
  clock->owed -= ticks;
  clock->fraction = clock->scale > 0 ? fmin(clock->owed, 1) : 1;
  return (uint32_t)ticks;
}

void pipit_clock_step(pipit_clock *clock) {
  count_frame(clock, 1.0 / PIPIT_TICKS_PER_SECOND);
  clock->fraction = 1;
}

double pipit_clock_next_deadline(pipit_clock *clock, double now, double rate) {
  /* Counting from the last deadline cancels oversleeping; a late frame earns no credit. */
  clock->deadline = fmax(clock->deadline + 1 / rate, now);
  return clock->deadline;
}
