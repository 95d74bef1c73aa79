#include "check.h"
#include "platform/input.h"
#include "platform/names.h"
#include "platform/pads.h"

#include <SDL.h>

static pipit_bus bus;
static pipit_input *input;
static char seen[128];

static int set_up(void **state) {
  (void)state;
  input = pipit_input_create(&bus);
  seen[0] = '\0';
  return 0;
}

static int tear_down(void **state) {
  (void)state;
  pipit_input_destroy(input);
  pipit_bus_clear(&bus);
  return 0;
}

static void note(const char *text) { strncat(seen, text, sizeof seen - strlen(seen) - 1); }

static void send_key(pipit_event_type type, int32_t code, int32_t position) {
  pipit_bus_dispatch(&bus,
                     &(pipit_event){.type = type, .button = {.code = code}, .position = position});
}

/* Runs a tick, and returns its presses and releases as text such as "+a-a". */
static const char *tick(void) {
  seen[0] = '\0';
  pipit_input_begin_tick(input);
  for (pipit_event event; pipit_input_next(input, &event);) {
    char name[PIPIT_NAME_SIZE];
    pipit_button_name(event.button, name);
    note(event.type == PIPIT_EVENT_PRESS ? "+" : "-");
    note(name);
  }
  return seen;
}

static pipit_button_state key(int32_t code) {
  return pipit_input_button(input, (pipit_button){.code = code});
}

static bool note_both(const pipit_event *event, void *data) {
  note(data);
  note(event->data);
  return *(const char *)data == 'B';
}

static const pipit_event custom = {.type = PIPIT_EVENT_CUSTOM + 5, .data = "!"};

TEST(listeners_go_newest_first_until_one_consumes) {
  pipit_bus_listen(&bus, custom.type, note_both, "A");
  const uint64_t consumer = pipit_bus_listen(&bus, custom.type, note_both, "B");
  pipit_bus_listen(&bus, custom.type, note_both, "C");
  pipit_bus_listen(&bus, custom.type + 1, note_both, "D");
  assert_true(pipit_bus_dispatch(&bus, &custom));
  assert_true(pipit_bus_unlisten(&bus, consumer));
  assert_false(pipit_bus_unlisten(&bus, consumer));
  assert_false(pipit_bus_dispatch(&bus, &custom));
  assert_string_equal(seen, "C!B!C!A!");
}

static bool meddle(const pipit_event *event, void *data) {
  const uint64_t *const ids = data;
  pipit_bus_unlisten(&bus, ids[0]);
  pipit_bus_unlisten(&bus, ids[1]);
  for (int i = 0; i < 100; i++) pipit_bus_listen(&bus, event->type, note_both, "new");
  return false;
}

TEST(a_listener_may_change_the_listeners) {
  uint64_t ids[2];
  pipit_bus_listen(&bus, custom.type, note_both, "A");
  ids[0] = pipit_bus_listen(&bus, custom.type, note_both, "gone");
  ids[1] = pipit_bus_listen(&bus, custom.type, meddle, ids);
  pipit_bus_dispatch(&bus, &custom);
  assert_string_equal(seen, "A!");
}

TEST(a_double_tap_within_one_frame_is_seen_whole) {
  for (int i = 0; i < 2; i++) {
    send_key(PIPIT_EVENT_PRESS, 'a', 4);
    send_key(PIPIT_EVENT_RELEASE, 'a', 4);
  }
  assert_string_equal(tick(), "+a-a+a-a");
  assert_true(key('a').presses == 2 && key('a').releases == 2 && !key('a').held);
  assert_string_equal(tick(), "");
  assert_int_equal(key('a').presses, 0);
}

TEST(losing_focus_releases_all) {
  send_key(PIPIT_EVENT_PRESS, 'a', 4);
  send_key(PIPIT_EVENT_PRESS, 'b', 5);
  send_key(PIPIT_EVENT_FOCUS_LOST, 0, 0);
  send_key(PIPIT_EVENT_RELEASE, 'a', 4);
  assert_string_equal(tick(), "+a+b-a-b");
  assert_false(key('b').held);
}

TEST(a_key_is_released_though_the_layout_changed) {
  send_key(PIPIT_EVENT_PRESS, 'q', 20);
  send_key(PIPIT_EVENT_RELEASE, 'a', 20);
  assert_string_equal(tick(), "+q-q");
}

TEST(key_names_lead_back_to_their_keys) {
  for (int position = SDL_SCANCODE_CAPSLOCK; position <= SDL_SCANCODE_KP_PERIOD; position++) {
    if (position == SDL_SCANCODE_DELETE) continue; /* Its code is a character. */
    char name[PIPIT_NAME_SIZE];
    pipit_button_name((pipit_button){.code = SDL_SCANCODE_TO_KEYCODE(position)}, name);
    assert_int_equal(pipit_button_code(PIPIT_KEYBOARD, name), SDL_SCANCODE_TO_KEYCODE(position));
  }
  assert_int_equal(pipit_button_code(PIPIT_KEYBOARD, "spcae"), PIPIT_NO_CODE);
  assert_int_equal(pipit_button_code(PIPIT_PAD, "dpad-right"), SDL_CONTROLLER_BUTTON_DPAD_RIGHT);
  assert_int_equal(pipit_axis_code("right-trigger"), SDL_CONTROLLER_AXIS_TRIGGERRIGHT);
}

static const char *pump(pipit_pads *pads) {
  pipit_event event;
  for (SDL_Event source; SDL_PollEvent(&source);)
    if (pipit_pads_translate(pads, &source, &event)) pipit_bus_dispatch(&bus, &event);
  return tick();
}

static Uint16 motors[2];

static int SDLCALL run_motors(void *data, Uint16 low, Uint16 high) {
  (void)data;
  motors[0] = low;
  motors[1] = high;
  return 0;
}

static int plug(Uint16 product) {
  return SDL_JoystickAttachVirtualEx(
      &(SDL_VirtualJoystickDesc){.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                 .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                 .naxes = SDL_CONTROLLER_AXIS_MAX,
                                 .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                 .vendor_id = 1,
                                 .product_id = product,
                                 .Rumble = run_motors});
}

static SDL_Joystick *joystick(int device) {
  return SDL_JoystickFromInstanceID(SDL_JoystickGetDeviceInstanceID(device));
}

static uint32_t connected(void) {
  uint32_t bits = 0;
  for (int32_t pad = 0; pad < 32; pad++) bits |= (uint32_t)pipit_input_has_pad(input, pad) << pad;
  return bits;
}

static pipit_pads *start_pads(void) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  pipit_pads *const pads = pipit_pads_create();
  if (SDL_NumJoysticks() == 0) return pads;
  pipit_pads_destroy(pads);
  skip(); /* A real one is plugged in. */
  return NULL;
}

TEST(a_replugged_pad_keeps_its_slot_and_leaves_no_ghost) {
  pipit_pads *const pads = start_pads();
  plug(1);
  int second = plug(2);
  pump(pads);
  SDL_JoystickDetachVirtual(0);
  second--;
  pump(pads);
  for (int round = 0; round < 2; round++) {
    assert_int_equal(connected(), 2);
    SDL_JoystickSetVirtualButton(joystick(second), SDL_CONTROLLER_BUTTON_START, 1);
    SDL_JoystickSetVirtualAxis(joystick(second), SDL_CONTROLLER_AXIS_LEFTY, -32768);
    assert_string_equal(pump(pads), "+left-stick-up+start");
    assert_float_equal(pipit_input_axis(input, 1, SDL_CONTROLLER_AXIS_LEFTY), -1, 0);
    SDL_JoystickDetachVirtual(second);
    assert_string_equal(pump(pads), "-left-stick-up-start");
    assert_int_equal(connected(), 0);
    assert_float_equal(pipit_input_axis(input, 1, SDL_CONTROLLER_AXIS_LEFTY), 0, 0);
    second = plug(2);
    pump(pads);
  }
  pipit_pads_destroy(pads);
  SDL_Quit();
}

TEST(sixteen_pads_fit_and_one_more_is_ignored) {
  pipit_pads *const pads = start_pads();
  for (Uint16 product = 1; product <= 17; product++) plug(product);
  pump(pads);
  assert_int_equal(connected(), 0xFFFF);
  pipit_pads_destroy(pads);
  SDL_Quit();
}

TEST(rumble_reaches_both_motors_and_no_time_stops_them) {
  pipit_pads *const pads = start_pads();
  plug(1);
  pump(pads);
  assert_true(pipit_pads_rumble(pads, 0, 2, 0.25F, 60));
  assert_true(motors[0] == 65535 && motors[1] == 16384);
  assert_true(pipit_pads_rumble(pads, 0, 1, 1, 0));
  assert_true(motors[0] == 0 && motors[1] == 0);
  assert_false(pipit_pads_rumble(pads, 1, 1, 1, 1));
  pipit_pads_destroy(pads);
  SDL_Quit();
}

/* SDL's virtual joysticks have no sensors, so this sends what a driver would. */
static void sense(SDL_SensorType sensor, float x) {
  SDL_PushEvent(&(SDL_Event){.csensor = {.type = SDL_CONTROLLERSENSORUPDATE,
                                         .which = SDL_JoystickGetDeviceInstanceID(0),
                                         .sensor = sensor,
                                         .data = {x, 2, 3}}});
}

TEST(a_tick_gets_the_mean_of_each_sensor) {
  pipit_pads *const pads = start_pads();
  plug(1);
  pump(pads);
  sense(SDL_SENSOR_GYRO, 1);
  sense(SDL_SENSOR_ACCEL, 9);
  sense(SDL_SENSOR_GYRO, 4);
  pump(pads);
  const pipit_reading turn = pipit_input_sensor(input, 0, PIPIT_GYROSCOPE);
  assert_true(turn.x == 2.5F && turn.y == 2 && turn.z == 3);
  assert_float_equal(pipit_input_sensor(input, 0, PIPIT_ACCELEROMETER).x, 9, 0);
  pipit_pads_destroy(pads);
  SDL_Quit();
}

#define F(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

RUN_TESTS(F(listeners_go_newest_first_until_one_consumes), F(a_listener_may_change_the_listeners),
          F(a_double_tap_within_one_frame_is_seen_whole), F(losing_focus_releases_all),
          F(a_key_is_released_though_the_layout_changed), T(key_names_lead_back_to_their_keys),
          F(a_replugged_pad_keeps_its_slot_and_leaves_no_ghost),
          F(sixteen_pads_fit_and_one_more_is_ignored),
          F(rumble_reaches_both_motors_and_no_time_stops_them),
          F(a_tick_gets_the_mean_of_each_sensor))
