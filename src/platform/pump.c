#include "platform/pump.h"

#include "platform/names.h"

#include <SDL.h>

static void send_pair(const pipit_bus *bus, pipit_event_type type, float x, float y) {
  pipit_bus_dispatch(bus, &(pipit_event){.type = type, .x = x, .y = y});
}

static void send_button(const pipit_bus *bus, bool down, pipit_device device, int32_t code,
                        int32_t position) {
  pipit_bus_dispatch(bus, &(pipit_event){.type = down ? PIPIT_EVENT_PRESS : PIPIT_EVENT_RELEASE,
                                         .button = {.device = device, .code = code},
                                         .position = position});
}

static void send_mouse_position(const pipit_bus *bus, const pipit_window *window, int32_t x,
                                int32_t y) {
  const pipit_letterbox box = pipit_window_letterbox(window);
  const pipit_point point = pipit_letterbox_to_game(&box, (float)x, (float)y);
  send_pair(bus, PIPIT_EVENT_MOUSE_MOVED, point.x, point.y);
}

static void send_wheel(const pipit_bus *bus, const SDL_MouseWheelEvent *wheel) {
  send_pair(bus, PIPIT_EVENT_WHEEL, wheel->preciseX, wheel->preciseY);
  const int32_t code = wheel->y > 0 ? PIPIT_WHEEL_UP : PIPIT_WHEEL_DOWN;
  for (int32_t notch = 0; notch < abs(wheel->y); notch++) {
    send_button(bus, true, PIPIT_MOUSE, code, 0);
    send_button(bus, false, PIPIT_MOUSE, code, 0);
  }
}

static void send_text(const pipit_bus *bus, const char *text) {
  Uint32 characters[SDL_TEXTINPUTEVENT_TEXT_SIZE] = {0};
  Uint32 *const decoded = (Uint32 *)SDL_iconv_string(
      SDL_BYTEORDER == SDL_LIL_ENDIAN ? "UTF-32LE" : "UTF-32BE", "UTF-8", text, strlen(text) + 1);
  for (size_t i = 0; decoded && decoded[i] && i + 1 < PIPIT_COUNT_OF(characters); i++)
    characters[i] = decoded[i];
  SDL_free(decoded); /* Before any listener runs, as one may leave by a long jump. */
  for (const Uint32 *each = characters; *each; each++)
    pipit_bus_dispatch(bus,
                       &(pipit_event){.type = PIPIT_EVENT_TEXT, .button.code = (int32_t)*each});
}

static void send_composition(const pipit_bus *bus, const char *text, int32_t cursor) {
  pipit_bus_dispatch(
      bus, &(pipit_event){.type = PIPIT_EVENT_COMPOSITION, .button.code = cursor, .text = text});
}

static void send_long_composition(const pipit_bus *bus, const SDL_TextEditingExtEvent *event) {
  char text[1024];
  SDL_utf8strlcpy(text, event->text, sizeof text);
  SDL_free(event->text); /* Before any listener runs, as for text. */
  send_composition(bus, text, event->start);
}

/* The number of EVENT's finger, which takes the first free one as it comes down; or -1. */
static int32_t finger_number(const pipit_fingers *fingers, const SDL_TouchFingerEvent *event) {
  int32_t first_free = -1;
  for (int32_t i = PIPIT_MAX_FINGERS; i-- > 0;) {
    if (!fingers->slots[i].down)
      first_free = i;
    else if (fingers->slots[i].screen == event->touchId && fingers->slots[i].id == event->fingerId)
      return i;
  }
  return event->type == SDL_FINGERDOWN ? first_free : -1;
}

static void send_finger(const pipit_bus *bus, const pipit_window *window, pipit_fingers *fingers,
                        const SDL_TouchFingerEvent *event) {
  const int32_t number = finger_number(fingers, event);
  /* A trackpad has fingers too, but they are at no place on the screen. */
  if (number < 0 || SDL_GetTouchDeviceType(event->touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
  fingers->slots[number].down = event->type != SDL_FINGERUP;
  fingers->slots[number].screen = event->touchId;
  fingers->slots[number].id = event->fingerId;
  const pipit_letterbox box = pipit_window_letterbox(window);
  const pipit_point point = pipit_letterbox_to_game(&box, event->x * (float)box.window.width,
                                                    event->y * (float)box.window.height);
  pipit_bus_dispatch(bus, &(pipit_event){.type = PIPIT_EVENT_TOUCH_MOVED,
                                         .button = {PIPIT_TOUCH, 0, number},
                                         .x = point.x,
                                         .y = point.y});
  if (event->type != SDL_FINGERMOTION)
    send_button(bus, event->type == SDL_FINGERDOWN, PIPIT_TOUCH, number, 0);
}

static void send_window_event(const pipit_bus *bus, const SDL_WindowEvent *event) {
  const float x = (float)event->data1, y = (float)event->data2;
  switch (event->event) {
  case SDL_WINDOWEVENT_MOVED: send_pair(bus, PIPIT_EVENT_WINDOW_MOVED, x, y); break;
  case SDL_WINDOWEVENT_SIZE_CHANGED: send_pair(bus, PIPIT_EVENT_WINDOW_RESIZED, x, y); break;
  case SDL_WINDOWEVENT_FOCUS_GAINED: send_pair(bus, PIPIT_EVENT_FOCUS_GAINED, 0, 0); break;
  case SDL_WINDOWEVENT_FOCUS_LOST: send_pair(bus, PIPIT_EVENT_FOCUS_LOST, 0, 0); break;
  case SDL_WINDOWEVENT_CLOSE: send_pair(bus, PIPIT_EVENT_WINDOW_CLOSE, 0, 0); break;
  default: break;
  }
}

static bool text_allowed; /* SDL's own state is for the whole process too. */

/* SDL makes text as it queues a key, before any listener has heard of the keys ahead of it.  So
   from a key that may open a prompt until the queue is empty, text is made in case it is wanted. */
static int SDLCALL anticipate_typing(void *unused, SDL_Event *event) {
  (void)unused;
  if (event->type != SDL_KEYDOWN) return 0;
  const SDL_Keysym key = event->key.keysym;
  if ((key.sym >= SDLK_F1 && key.sym <= SDLK_F12) || key.mod & KMOD_LALT)
    SDL_EventState(SDL_TEXTINPUT, SDL_ENABLE);
  return 0;
}

void pipit_pump_events(const pipit_window *window, pipit_pads *pads, pipit_fingers *fingers,
                       const pipit_bus *bus) {
  /* Once only, though SDL forgets it whenever it is shut down. */
  SDL_DelEventWatch(anticipate_typing, NULL);
  SDL_AddEventWatch(anticipate_typing, NULL);
  for (SDL_Event event; SDL_PollEvent(&event);) {
    pipit_event from_pad;
    switch (event.type) {
    case SDL_QUIT: send_pair(bus, PIPIT_EVENT_WINDOW_CLOSE, 0, 0); break;
    case SDL_WINDOWEVENT: send_window_event(bus, &event.window); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      if (event.key.repeat)
        pipit_bus_dispatch(
            bus, &(pipit_event){.type = PIPIT_EVENT_REPEAT, .button.code = event.key.keysym.sym});
      else
        send_button(bus, event.key.state, PIPIT_KEYBOARD, event.key.keysym.sym,
                    event.key.keysym.scancode);
      break;
    case SDL_TEXTINPUT:
      if (text_allowed) send_text(bus, event.text.text);
      break;
    case SDL_TEXTEDITING: send_composition(bus, event.edit.text, event.edit.start); break;
    case SDL_TEXTEDITING_EXT: send_long_composition(bus, &event.editExt); break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: send_finger(bus, window, fingers, &event.tfinger); break;
    case SDL_MOUSEMOTION: send_mouse_position(bus, window, event.motion.x, event.motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      /* The window may have changed size under a mouse that stood still. */
      send_mouse_position(bus, window, event.button.x, event.button.y);
      if (event.button.button <= SDL_BUTTON_X2)
        send_button(bus, event.button.state, PIPIT_MOUSE, event.button.button, 0);
      break;
    case SDL_MOUSEWHEEL: send_wheel(bus, &event.wheel); break;
    default:
      if (pads && pipit_pads_translate(pads, &event, &from_pad)) pipit_bus_dispatch(bus, &from_pad);
    }
  }
  if (!text_allowed) SDL_EventState(SDL_TEXTINPUT, SDL_DISABLE);
}

static int SDLCALL remove_interrupt_key(void *found, SDL_Event *event) {
  const bool interrupts = event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_g &&
                          event->key.keysym.mod & KMOD_CTRL;
  *(bool *)found |= interrupts;
  return !interrupts;
}

bool pipit_take_interrupt_key(void) {
  bool found = false;
  SDL_PumpEvents();
  SDL_FilterEvents(remove_interrupt_key, &found);
  return found;
}

void pipit_allow_text(bool on) {
  text_allowed = on;
  (on ? SDL_StartTextInput : SDL_StopTextInput)();
}

void pipit_place_text(const pipit_window *window, pipit_rect area) {
  const pipit_letterbox box = pipit_window_letterbox(window);
  const pipit_pixel_rect placed = pipit_letterbox_from_game(&box, area);
  SDL_SetTextInputRect(&(SDL_Rect){placed.x, placed.y, placed.width, placed.height});
}

char *pipit_clipboard_text(void) {
  char *const theirs = SDL_GetClipboardText();
  const size_t length = theirs ? strlen(theirs) : 0;
  char *const text = pipit_allocate(length + 1);
  if (length) memcpy(text, theirs, length + 1);
  SDL_free(theirs);
  return text;
}

pipit_status pipit_set_clipboard_text(const char *text) {
  if (SDL_SetClipboardText(text) == 0) return PIPIT_OK;
  return pipit_fail(PIPIT_ERROR_PLATFORM, "cannot set the clipboard: %s", SDL_GetError());
}
