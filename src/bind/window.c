/* window.c: the window, for Scheme. */
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "gfx/no_gl.h"
#include "platform/pump.h"

#include <stdlib.h>

static pipit_fingers fingers;
static SCM imagined_clipboard = SCM_BOOL_F;

static bool is_real(void) { return !pipit_window_is_imaginary(pipit_runtime_window()); }

static SCM from_size(pipit_size size) {
  return scm_list_2(scm_from_int32(size.width), scm_from_int32(size.height));
}

typedef enum { OWN_WINDOW, HOSTS_WINDOW, NO_WINDOW } window_kind;

static void *find_in_host(const char *name) { return (void *)pipit_runtime_get()->host_gl(name); }

static pipit_status start_renderer(pipit_runtime *runtime, window_kind kind) {
  if (kind != HOSTS_WINDOW)
    return pipit_gfx_create(kind == OWN_WINDOW ? pipit_window_gl_function : pipit_no_gl_function,
                            &runtime->gfx);
  pipit_status status = pipit_guest_create(runtime->host_gl, &runtime->guest);
  if (status == PIPIT_OK) status = pipit_guest_borrow(runtime->guest);
  return status == PIPIT_OK ? pipit_gfx_create(find_in_host, &runtime->gfx) : status;
}

PRIMITIVE(open_window, "%open-window!", 6,
          (SCM title, SCM width, SCM height, SCM flags, SCM headless, SCM whose),
          "Open the window and the renderer.  WHOSE is 0 for our own, 1 for the host's or 2 for\n"
          "none.  Our own is HEADLESS anyway if there is no display.") {
  const window_kind kind = (window_kind)scm_to_unsigned_integer(whose, OWN_WINDOW, NO_WINDOW);
  const pipit_window_config config = {
      pipit_to_text(title), pipit_to_size(width, height), scm_to_uint32(flags),
      scm_is_true(headless) || kind == NO_WINDOW, kind != OWN_WINDOW};
  pipit_runtime *const runtime = pipit_runtime_get();
  if (runtime->window) pipit_raise("the window is open already");
  if (kind == HOSTS_WINDOW && !runtime->host_gl) pipit_raise("no host has offered its context");
  pipit_check(pipit_window_create(&config, &runtime->window));
  const pipit_status status = start_renderer(runtime, kind);
  if (status != PIPIT_OK) pipit_runtime_close_window(runtime);
  pipit_check(status);
  fingers = (pipit_fingers){0};
  if (is_real()) pipit_allow_text(false);
  imagined_clipboard = scm_from_utf8_string("");
  if (is_real() && !pipit_window_is_headless(runtime->window)) runtime->pads = pipit_pads_create();
  return SCM_UNSPECIFIED;
}

PRIMITIVE(window_owner, "%window-kind", 0, (void),
          "Return whose the window is: own, host or none.") {
  return scm_from_utf8_symbol(is_real() ? "own" : pipit_runtime_get()->guest ? "host" : "none");
}

static int32_t to_units(int32_t pixels, double scale) {
  return (int32_t)fmin(fmax(round(pixels / scale), 1), PIPIT_MAX_IMAGE_SIDE);
}

PRIMITIVE(set_target, "%set-target!", 4, (SCM framebuffer, SCM width, SCM height, SCM scale),
          "Have the host's FRAMEBUFFER be the window, with SCALE pixels to a unit.") {
  const pipit_size pixels = pipit_to_size(width, height);
  const double density = scm_to_double(scale);
  pipit_runtime *const runtime = pipit_runtime_get();
  if (!runtime->guest) pipit_raise("the window is not a host's");
  runtime->gfx->batch.screen_framebuffer = scm_to_uint32(framebuffer);
  pipit_window_follow(
      runtime->window,
      (pipit_size){to_units(pixels.width, density), to_units(pixels.height, density)}, pixels);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(check_context, "%check-context", 0, (void), "Raise an error unless OpenGL can be used.") {
  pipit_runtime_gfx();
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
  if (is_real()) pipit_pump_events(runtime->window, runtime->pads, &fingers, &runtime->bus);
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
  return scm_from_bool(pipit_runtime_get()->window && is_real() && pipit_take_interrupt_key());
}

PRIMITIVE(allow_text, "%allow-text!", 1, (SCM on), "Say whether typing gives text events.") {
  if (is_real()) pipit_allow_text(scm_is_true(on));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(place_text, "%place-text!", 4, (SCM x, SCM y, SCM width, SCM height),
          "Have an input method show its candidates next to this area of the game's screen.") {
  if (is_real()) pipit_place_text(pipit_runtime_window(), pipit_to_rect(x, y, width, height));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(clipboard, "%clipboard", 0, (void), "Return the clipboard's text.") {
  if (!is_real()) return scm_string_copy(imagined_clipboard);
  char *const text = pipit_clipboard_text();
  const SCM string = pipit_from_text(text);
  free(text);
  return string;
}

PRIMITIVE(set_clipboard, "%set-clipboard!", 1, (SCM text), "Put TEXT on the clipboard.") {
  if (is_real())
    pipit_check(pipit_set_clipboard_text(pipit_to_text(text)));
  else
    imagined_clipboard = scm_string_copy(text);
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
