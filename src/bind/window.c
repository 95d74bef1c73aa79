/* window.c: the window, for Scheme. */
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "platform/pump.h"

#include <stdlib.h>

static pipit_fingers fingers;

static SCM from_size(pipit_size size) {
  return scm_list_2(scm_from_int32(size.width), scm_from_int32(size.height));
}

PRIMITIVE(open_window, "%open-window!", 5,
          (SCM title, SCM width, SCM height, SCM flags, SCM headless),
          "Open the window and the renderer.  With no display, it is HEADLESS anyway.") {
  const pipit_window_config config = {pipit_to_text(title), pipit_to_size(width, height),
                                      scm_to_uint32(flags), scm_is_true(headless)};
  pipit_runtime *const runtime = pipit_runtime_get();
  if (runtime->window) pipit_raise("the window is open already");
  pipit_check(pipit_window_create(&config, &runtime->window));
  const pipit_status status = pipit_gfx_create(pipit_window_gl_function, &runtime->gfx);
  if (status != PIPIT_OK) pipit_runtime_close_window(runtime);
  pipit_check(status);
  fingers = (pipit_fingers){0};
  if (!pipit_window_is_headless(runtime->window)) runtime->pads = pipit_pads_create();
  return SCM_UNSPECIFIED;
}

PRIMITIVE(is_window_open, "%window-open?", 0, (void), "Return true if the window is open.") {
  return scm_from_bool(pipit_runtime_get()->window);
}

PRIMITIVE(is_headless, "%window-headless?", 0, (void), "Return true if nobody sees the window.") {
  return scm_from_bool(pipit_window_is_headless(pipit_runtime_window()));
}

PRIMITIVE(pump_events, "%pump-events!", 0, (void), "Dispatch the system's waiting events.") {
  const pipit_runtime *const runtime = pipit_runtime_get();
  pipit_pump_events(pipit_runtime_window(), runtime->pads, &fingers, &runtime->bus);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(window_title, "%window-title", 0, (void), "Return the window's title.") {
  return pipit_from_text(pipit_window_title(pipit_runtime_window()));
}

PRIMITIVE(set_window_title, "%set-window-title!", 1, (SCM title), "Show TITLE in the title bar.") {
  pipit_window_set_title(pipit_runtime_window(), pipit_to_text(title));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(window_size, "%window-size", 0, (void), "Return (WIDTH HEIGHT) in the system's units.") {
  return from_size(pipit_window_letterbox(pipit_runtime_window()).window);
}

PRIMITIVE(window_pixel_size, "%window-pixel-size", 0, (void), "Return (WIDTH HEIGHT) in pixels.") {
  return from_size(pipit_window_letterbox(pipit_runtime_window()).pixels);
}

PRIMITIVE(set_window_size, "%set-window-size!", 2, (SCM width, SCM height), "Resize the window.") {
  pipit_window_set_size(pipit_runtime_window(), pipit_to_size(width, height));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(window_flags, "%window-flags", 0, (void), "Return the window's flags, as bits.") {
  return scm_from_uint32(pipit_window_get_flags(pipit_runtime_window()));
}

PRIMITIVE(set_window_flags, "%set-window-flags!", 1, (SCM flags), "Give the window FLAGS.") {
  pipit_window_set_flags(pipit_runtime_window(), scm_to_uint32(flags));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(set_game_size, "%set-game-size!", 3, (SCM width, SCM height, SCM whole),
          "Fit a game of WIDTH and HEIGHT into the window, by a WHOLE number if asked.") {
  pipit_window_set_game_size(pipit_runtime_window(), pipit_to_size(width, height),
                             scm_is_true(whole));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(interrupt_key, "%interrupt-key-pressed!", 0, (void),
          "Return true, once, if C-g has been pressed in the window.") {
  return scm_from_bool(pipit_runtime_get()->window && pipit_take_interrupt_key());
}

PRIMITIVE(allow_text, "%allow-text!", 1, (SCM on), "Say whether typing gives text events.") {
  pipit_runtime_window();
  pipit_allow_text(scm_is_true(on));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(place_text, "%place-text!", 4, (SCM x, SCM y, SCM width, SCM height),
          "Have an input method show its candidates next to this area of the game's screen.") {
  pipit_place_text(pipit_runtime_window(), pipit_to_rect(x, y, width, height));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(clipboard, "%clipboard", 0, (void), "Return the clipboard's text.") {
  pipit_runtime_window();
  char *const text = pipit_clipboard_text();
  const SCM string = pipit_from_text(text);
  free(text);
  return string;
}

PRIMITIVE(set_clipboard, "%set-clipboard!", 1, (SCM text), "Put TEXT on the clipboard.") {
  pipit_runtime_window();
  pipit_check(pipit_set_clipboard_text(pipit_to_text(text)));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(game_area, "%game-area", 0, (void),
          "Return (X Y WIDTH HEIGHT) of the game's picture, in the window's units.") {
  const pipit_letterbox box = pipit_window_letterbox(pipit_runtime_window());
  const pipit_pixel_rect area = pipit_letterbox_area(&box);
  const double k = box.window.width / fmax(box.pixels.width, 1);
  return scm_list_4(scm_from_double(area.x * k), scm_from_double(area.y * k),
                    scm_from_double(area.width * k), scm_from_double(area.height * k));
}
