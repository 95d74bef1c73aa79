#include "platform/names.h"

#include "platform/input.h"

#include <SDL.h>
#include <stdio.h>

/* Each list is in the order of SDL's codes. */
static const char *const mouse_names[] = {NULL,   "left",    "middle",   "right",
                                          "back", "forward", "wheel-up", "wheel-down"};
static const char *const pad_names[] = {"a",
                                        "b",
                                        "x",
                                        "y",
                                        "back",
                                        "guide",
                                        "start",
                                        "left-stick",
                                        "right-stick",
                                        "left-shoulder",
                                        "right-shoulder",
                                        "dpad-up",
                                        "dpad-down",
                                        "dpad-left",
                                        "dpad-right",
                                        "misc",
                                        "paddle-1",
                                        "paddle-2",
                                        "paddle-3",
                                        "paddle-4",
                                        "touchpad",
                                        [PIPIT_FIRST_AXIS_BUTTON] = "left-stick-left",
                                        "left-stick-right",
                                        "left-stick-up",
                                        "left-stick-down",
                                        "right-stick-left",
                                        "right-stick-right",
                                        "right-stick-up",
                                        "right-stick-down",
                                        "left-trigger",
                                        "right-trigger"};
static const char *const axis_names[] = {"left-x",  "left-y",       "right-x",
                                         "right-y", "left-trigger", "right-trigger"};

/* Keys whose SDL names are awkward as Scheme symbols, or differ between systems. */
static const struct {
  const char *name;
  SDL_Keycode code;
} renamed_keys[] = {{"left-control", SDLK_LCTRL},
                    {"right-control", SDLK_RCTRL},
                    {"left-alt", SDLK_LALT},
                    {"right-alt", SDLK_RALT},
                    {"left-super", SDLK_LGUI},
                    {"right-super", SDLK_RGUI},
                    {"page-up", SDLK_PAGEUP},
                    {"page-down", SDLK_PAGEDOWN},
                    {"caps-lock", SDLK_CAPSLOCK},
                    {"application", SDLK_APPLICATION},
                    {"comma", SDLK_COMMA},
                    {"period", SDLK_PERIOD},
                    {"semicolon", SDLK_SEMICOLON},
                    {"apostrophe", SDLK_QUOTE},
                    {"backquote", SDLK_BACKQUOTE},
                    {"slash", SDLK_SLASH},
                    {"backslash", SDLK_BACKSLASH},
                    {"left-bracket", SDLK_LEFTBRACKET},
                    {"right-bracket", SDLK_RIGHTBRACKET},
                    {"minus", SDLK_MINUS},
                    {"equals", SDLK_EQUALS},
                    {"keypad-minus", SDLK_KP_MINUS}};

static int32_t find_name(const char *const *names, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++)
    if (names[i] && strcmp(names[i], name) == 0) return (int32_t)i;
  return PIPIT_NO_CODE;
}

static const char *name_at(const char *const *names, size_t count, int32_t code) {
  return code >= 0 && (size_t)code < count && names[code] ? names[code] : "unknown";
}

static int32_t key_code(const char *name) {
  for (size_t i = 0; i < PIPIT_COUNT_OF(renamed_keys); i++)
    if (strcmp(renamed_keys[i].name, name) == 0) return renamed_keys[i].code;
  char spaced[PIPIT_NAME_SIZE];
  snprintf(spaced, sizeof spaced, "%s", name);
  for (char *c = spaced; *c; c++)
    if (*c == '-' && c > spaced) *c = ' ';
  const SDL_Keycode code = SDL_GetKeyFromName(spaced);
  return code == SDLK_UNKNOWN ? PIPIT_NO_CODE : code;
}

static const char *key_name(int32_t code) {
  for (size_t i = 0; i < PIPIT_COUNT_OF(renamed_keys); i++)
    if (renamed_keys[i].code == code) return renamed_keys[i].name;
  const char *const name = code > 0 ? SDL_GetKeyName(code) : "";
  return *name ? name : "unknown";
}

int32_t pipit_button_code(pipit_device device, const char *name) {
  switch (device) {
  case PIPIT_KEYBOARD: return key_code(name);
  case PIPIT_MOUSE: return find_name(mouse_names, PIPIT_COUNT_OF(mouse_names), name);
  case PIPIT_PAD: return find_name(pad_names, PIPIT_COUNT_OF(pad_names), name);
  default: return PIPIT_NO_CODE;
  }
}

void pipit_button_name(pipit_button button, char out[PIPIT_NAME_SIZE]) {
  snprintf(out, PIPIT_NAME_SIZE, "%s",
           button.device == PIPIT_KEYBOARD ? key_name(button.code)
           : button.device == PIPIT_MOUSE
               ? name_at(mouse_names, PIPIT_COUNT_OF(mouse_names), button.code)
               : name_at(pad_names, PIPIT_COUNT_OF(pad_names), button.code));
  for (char *c = out; *c; c++) {
    if (*c == ' ') *c = '-';
    if (*c >= 'A' && *c <= 'Z') *c += 'a' - 'A'; /* Not tolower, which follows the locale. */
  }
}

/* SDL names positions as it names the keys that a US keyboard has there. */
int32_t pipit_us_key_position(int32_t code) {
  if (code <= 0) return 0;
  if (!(code & SDLK_SCANCODE_MASK)) return SDL_GetScancodeFromName(SDL_GetKeyName(code));
  const int32_t position = code & ~SDLK_SCANCODE_MASK;
  return position < SDL_NUM_SCANCODES ? position : 0;
}

int32_t pipit_us_key_at(int32_t position) {
  if (position <= 0 || position >= SDL_NUM_SCANCODES) return PIPIT_NO_CODE;
  const SDL_Keycode code = SDL_GetKeyFromName(SDL_GetScancodeName((SDL_Scancode)position));
  return pipit_us_key_position(code) == position ? code : PIPIT_NO_CODE;
}

int32_t pipit_local_key_at(int32_t position) {
  if (position <= 0 || position >= SDL_NUM_SCANCODES) return PIPIT_NO_CODE;
  const SDL_Keycode code = SDL_GetKeyFromScancode((SDL_Scancode)position);
  return code == SDLK_UNKNOWN ? PIPIT_NO_CODE : code;
}

int32_t pipit_axis_code(const char *name) {
  return find_name(axis_names, PIPIT_COUNT_OF(axis_names), name);
}

const char *pipit_axis_name(int32_t code) {
  return name_at(axis_names, PIPIT_COUNT_OF(axis_names), code);
}
