#include "check.h"
#include "platform/clock.h"
#include "platform/letterbox.h"

static uint32_t ticks_in_ten_seconds(double rate, double scale) {
  pipit_clock clock = PIPIT_CLOCK_INIT;
  clock.scale = scale;
  pipit_clock_advance(&clock, 0);
  uint32_t ticks = 0;
  for (int frame = 1; frame <= 10 * rate; frame++) {
    ticks += pipit_clock_advance(&clock, frame / rate);
    assert_true(clock.fraction >= 0 && clock.fraction <= 1);
  }
  assert_float_equal(1 / clock.mean_delta, rate, 0.01);
  return ticks;
}

TEST(ticks_follow_time_not_frames) {
  assert_int_equal(ticks_in_ten_seconds(20, 1), 600);
  assert_int_equal(ticks_in_ten_seconds(144, 1), 600);
  assert_int_equal(ticks_in_ten_seconds(60, 0.25), 150);
  assert_int_equal(ticks_in_ten_seconds(60, 10), 6000);
  assert_int_equal(ticks_in_ten_seconds(60, 0), 0);
}

TEST(jitter_at_sixty_frames_gives_one_tick_each) {
  pipit_clock clock = PIPIT_CLOCK_INIT;
  for (int frame = 0; frame < 600; frame++)
    assert_int_equal(pipit_clock_advance(&clock, frame / 60.0 + pick(3000) * 1e-6), 1);
}

/* Returns how many of 3,600 frames at RATE, each up to 2 ms late, have other than one tick. */
static int uneven_frames(double rate) {
  pipit_clock clock = PIPIT_CLOCK_INIT;
  int uneven = 0, ticks = 0;
  for (int frame = 0; frame < 3600; frame++) {
    const int due = (int)pipit_clock_advance(&clock, frame / rate + pick(2000) * 1e-6);
    uneven += due != 1;
    ticks += due;
    assert_true(clock.fraction >= 0 && clock.fraction <= 1);
  }
  assert_float_equal(ticks, 3600 * 60 / rate, 1.5);
  return uneven;
}

TEST(a_display_near_sixty_frames_gains_or_loses_only_the_ticks_that_it_must) {
  assert_in_range(uneven_frames(59.94), 3, 4);
  assert_in_range(uneven_frames(61.2), 70, 72);
}

TEST(a_tick_that_waits_is_not_run_once_time_stands_still) {
  pipit_clock clock = PIPIT_CLOCK_INIT;
  pipit_clock_advance(&clock, 0);
  assert_int_equal(pipit_clock_advance(&clock, 1.4 / 60), 1);
  assert_int_equal(pipit_clock_advance(&clock, 2.6 / 60), 1);
  clock.scale = 0;
  assert_int_equal(pipit_clock_advance(&clock, 3.6 / 60), 0);
  clock.scale = 1;
  assert_int_equal(pipit_clock_advance(&clock, 4.9 / 60), 2);
}

TEST(catching_up_is_capped) {
  pipit_clock clock = PIPIT_CLOCK_INIT;
  pipit_clock_advance(&clock, 0);
  assert_int_equal(pipit_clock_advance(&clock, 3600), 5);
  assert_int_equal(pipit_clock_advance(&clock, 3600 + 1 / 60.0), 1);
}

TEST(the_limiter_cancels_oversleeping_but_saves_nothing_up) {
  pipit_clock clock = PIPIT_CLOCK_INIT;
  assert_float_equal(pipit_clock_next_deadline(&clock, 5, 10), 5, 1e-5);
  assert_float_equal(pipit_clock_next_deadline(&clock, 5.03, 10), 5.1, 1e-5);
  assert_float_equal(pipit_clock_next_deadline(&clock, 9, 10), 9, 1e-5);
  assert_float_equal(pipit_clock_next_deadline(&clock, 9.01, 10), 9.1, 1e-5);
}

static void assert_area(pipit_size window, bool whole, pipit_pixel_rect expected) {
  const pipit_pixel_rect area =
      pipit_letterbox_area(&(pipit_letterbox){{320, 180}, window, window, whole});
  assert_memory_equal(&area, &expected, sizeof area);
}

TEST(the_game_is_centred_and_keeps_its_shape) {
  assert_area((pipit_size){800, 800}, false, (pipit_pixel_rect){0, 175, 800, 450});
  assert_area((pipit_size){800, 800}, true, (pipit_pixel_rect){80, 220, 640, 360});
  assert_area((pipit_size){1000, 180}, false, (pipit_pixel_rect){340, 0, 320, 180});
  assert_area((pipit_size){160, 160}, true, (pipit_pixel_rect){0, 35, 160, 90});
}

TEST(a_click_on_a_letterboxed_2x_display_finds_its_pixel) {
  const pipit_letterbox box = {{320, 180}, {400, 400}, {800, 800}, true};
  const pipit_point point = pipit_letterbox_to_game(&box, 40 + 250, 110 + 45);
  assert_float_equal(point.x, 250, 1e-4);
  assert_float_equal(point.y, 45, 1e-4);
}

RUN_TESTS(T(ticks_follow_time_not_frames), T(jitter_at_sixty_frames_gives_one_tick_each),
          T(a_display_near_sixty_frames_gains_or_loses_only_the_ticks_that_it_must),
          T(a_tick_that_waits_is_not_run_once_time_stands_still), T(catching_up_is_capped),
          T(the_limiter_cancels_oversleeping_but_saves_nothing_up),
          T(the_game_is_centred_and_keeps_its_shape),
          T(a_click_on_a_letterboxed_2x_display_finds_its_pixel))
