/* Each function of pipit.h, with junk from a generator that $PIPIT_SEED varies.  A pointer is null,
   or good for the length that goes with it: C can check no more. */
#include "host.h"

#include <math.h>

#define ANY(array) ((array)[pick(sizeof(array) / sizeof((array)[0]))])
#define MOST_ITEMS 4

static pipit_engine *stale;
static char objects[3];
static const pipit_invocation *ended;

static const char *any_text(void) {
  static const char *const texts[] = {
      NULL,    "",     " ",        "\xff\xfe", "%s%n ~a",     "(",     "#.(car 1)", "a b ...",
      "...",   "any",  "thing",    "number",   "list",        "vec2",  "attach!",   "draw-rect",
      "echo",  "kept", "keep!",    "(echo)",   "(echo kept)", "press", "release",   "mouse-moved",
      "wheel", "text", "pad-axis", "key",      "mouse",       "left",  "space",     "touch-moved"};
  return ANY(texts);
}

static double any_number(void) {
  static const double numbers[] = {0, -0.0, 0.02, -1, -2, 1e-320, 1e300, INFINITY, -INFINITY, NAN};
  return ANY(numbers);
}

static int any_count(void) { return pick(9) ? (int)pick(MOST_ITEMS + 1) : INT_MIN; }

/* They come from a ring, so lists come to share items and to contain themselves. */
static pipit_value *any_items(void) {
  static pipit_value ring[64];
  return pick(16) ? &ring[pick(64 - MOST_ITEMS)] : NULL;
}

static pipit_value any_value(void) {
  static const int64_t integers[] = {0, 1, -1, 99, INT32_MAX, INT64_MAX, INT64_MIN};
  switch (pick(10)) {
  case 0: return pipit_boolean(pick(2));
  case 1: return pipit_integer(ANY(integers));
  case 2: return pipit_number(any_number());
  case 3: return pipit_string(any_text());
  case 4: return pipit_bytevector(pick(4) ? objects : NULL, pick(8) ? pick(4) : SIZE_MAX);
  case 5: return pipit_list(any_items(), pick(8) ? pick(MOST_ITEMS) : SIZE_MAX);
  case 6: return pipit_handle(pick(8) ? &ANY(objects) : NULL, pick(2) ? "thing" : any_text());
  case 7: return (pipit_value){.type = (pipit_type)pick(PIPIT_OTHER + 3)};
  default: return pipit_symbol(any_text());
  }
}

static pipit_value *fresh_items(void) {
  pipit_value *const items = any_items();
  for (int i = 0; items && i < MOST_ITEMS; i++) items[i] = any_value();
  return items;
}

static void answer_with_junk(const pipit_invocation *call) {
  if (pick(4) == 0) pipit_revoke(call->engine, &ANY(objects));
  if (pick(4))
    pipit_return(call, call->count && pick(2) ? call->arguments[0] : any_value());
  else
    pipit_return_error(call, any_text());
  ended = call;
}

static pipit_status call_any(pipit_engine *it) {
  const char *const text = any_text(), *const other = any_text();
  const int count = any_count();
  const pipit_value *const items = fresh_items();
  pipit_function *const function = pick(8) ? answer_with_junk : NULL;
  pipit_value value, *const result = pick(4) ? &value : NULL;
  switch (pick(16)) {
  case 0: return pipit_load(it, text ? scratch(text) : NULL);
  case 1: return pipit_update(it, any_number());
  case 2: return pipit_render(it);
  case 3: return pipit_set_target(it, pick(3), count, count, any_number());
  case 4: return pipit_revoke(it, pick(4) ? &ANY(objects) : NULL);
  case 5: return pipit_eval(it, text, result);
  case 6: return pipit_define(it, text, other, any_text(), function, NULL);
  case 7: return pipit_listen(it, text, other, function, NULL);
  case 8: return pipit_call(it, pick(2) ? "echo" : "keep!", count, items, result);
  case 9:
  case 10: return pipit_call(it, text, count, items, result);
  case 11: return pipit_run_command(it, count > 0 ? 1 : count, &text, pick(2) ? &(int){0} : NULL);
  default: return pipit_send(it, text, count, items);
  }
}

static void play_with_junk(int calls, int outcomes[PIPIT_ERROR_SCRIPT + 1]) {
  assert_ok(pipit_define(engine, "echo", "...", NULL, answer_with_junk, NULL));
  eval("(define-game) (define kept #f) (define (keep! . all) (set! kept all) all)");
  while (calls--) {
    const pipit_status status = call_any(engine);
    assert_in_range(status, PIPIT_OK, PIPIT_ERROR_SCRIPT);
    if (status != PIPIT_OK) assert_string_not_equal(pipit_last_error(), "");
    outcomes[status]++;
    assert_int_equal(call_any(pick(2) ? stale : NULL), PIPIT_ERROR_ARGUMENT);
    assert_int_equal(pipit_return(ended, any_value()), PIPIT_ERROR_ARGUMENT);
    assert_int_equal(pipit_return_error(ended, any_text()), PIPIT_ERROR_ARGUMENT);
  }
  assert_int_equal(eval("(+ 1 1)").as.integer, 2);
  pipit_request_quit(stale);
  assert_false(pipit_has_quit(engine, NULL));
  pipit_request_quit(engine);
  assert_ok(pipit_run(engine));
}

TEST(every_function_takes_any_arguments) {
  const char *const seed = getenv("PIPIT_SEED");
  for (long skipped = seed ? strtol(seed, NULL, 10) * 100003 : 0; skipped > 0; skipped--) pick(2);
  int outcomes[PIPIT_ERROR_SCRIPT + 1] = {0};
  start();
  for (int round = 0; round < 3; round++) {
    stale = engine;
    restart();
    play_with_junk(1000, outcomes);
  }
  assert_true(outcomes[PIPIT_OK] > 300);
  assert_true(outcomes[PIPIT_ERROR_ARGUMENT] > 300);
  assert_true(outcomes[PIPIT_ERROR_SCRIPT] > 30);
}

RUN_TESTS(H(every_function_takes_any_arguments))
