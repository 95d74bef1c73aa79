#include "bind/runtime.h"

#include "base/log.h"
#include "bind/primitive.h"

#include <stdatomic.h>

static pipit_runtime runtime;
static atomic_bool claimed;
static _Thread_local bool owned_by_this_thread;
static atomic_bool quit_asked, fatal_logged;
static atomic_int exit_status;

static void note_fatal(void) { fatal_logged = true; }

static bool quit_on_close(const pipit_event *event, void *unused) {
  (void)event, (void)unused;
  pipit_runtime_request_quit();
  return false;
}

pipit_runtime *pipit_runtime_get(void) {
  if (owned_by_this_thread) return &runtime;
  if (atomic_exchange(&claimed, true)) pipit_raise("only the game's own thread may use the engine");
  owned_by_this_thread = true;
  runtime.clock = PIPIT_CLOCK_INIT;
  runtime.input = pipit_input_create(&runtime.bus);
  pipit_bus_listen(&runtime.bus, PIPIT_EVENT_WINDOW_CLOSE, quit_on_close, NULL);
  pipit_log_on_fatal(note_fatal);
  return &runtime;
}

pipit_window *pipit_runtime_window(void) {
  if (!pipit_runtime_get()->window) pipit_raise("the game's window is not open yet");
  return runtime.window;
}

pipit_gfx *pipit_runtime_gfx(void) {
  pipit_runtime_window();
  if (runtime.guest) pipit_check(pipit_guest_borrow(runtime.guest));
  return runtime.gfx;
}

void pipit_runtime_give_back_gl(void) {
  if (owned_by_this_thread && runtime.guest) pipit_guest_give_back(runtime.guest);
}

void pipit_runtime_close_window(pipit_runtime *open) {
  if (open->guest) pipit_guest_borrow(open->guest);
  pipit_pads_destroy(open->pads);
  pipit_painter_release(&open->painter);
  pipit_rasterizer_release(&open->rasterizer);
  pipit_illumination_release(&open->illumination);
  pipit_gfx_destroy(open->gfx);
  pipit_guest_destroy(open->guest);
  pipit_window_destroy(open->window);
  open->guest = NULL;
  open->pads = NULL;
  open->gfx = NULL;
  open->window = NULL;
}

void pipit_runtime_request_quit(void) { quit_asked = true; }

bool pipit_runtime_has_quit(void) { return quit_asked || fatal_logged; }

int pipit_runtime_exit_status(void) { return fatal_logged ? 1 : exit_status; }

PRIMITIVE(get_exit_status, "%exit-status", 0, (void),
          "Return the status that the game ends with.") {
  return scm_from_int(pipit_runtime_exit_status());
}

PRIMITIVE(set_exit_status, "%set-exit-status!", 1, (SCM status), "Have the game end with STATUS.") {
  exit_status = scm_to_uint8(status);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(request_quit, "%request-quit!", 0, (void), "Ask the game to end.  Any thread.") {
  pipit_runtime_request_quit();
  return SCM_UNSPECIFIED;
}

PRIMITIVE(quit_request, "%quit-request", 0, (void),
          "Return why the game is to end, asked or fatal, or #f.  Any thread.") {
  if (fatal_logged) return scm_from_utf8_symbol("fatal");
  return quit_asked ? scm_from_utf8_symbol("asked") : SCM_BOOL_F;
}

PRIMITIVE(check_thread, "%check-thread", 0, (void),
          "Raise an error unless this is the game's own thread.") {
  pipit_runtime_get();
  return SCM_UNSPECIFIED;
}

PRIMITIVE(reset_runtime, "%reset-runtime!", 0, (void),
          "Close the window, and forget all listeners, input, time, fonts and watched files.") {
  pipit_runtime_close_window(pipit_runtime_get());
  pipit_typesetter_clear(&runtime.typesetter);
  pipit_watcher_destroy(runtime.watcher);
  pipit_input_destroy(runtime.input);
  pipit_bus_clear(&runtime.bus);
  runtime.watcher = NULL;
  runtime.input = NULL;
  runtime.host_gl = NULL;
  exit_status = 0;
  quit_asked = fatal_logged = owned_by_this_thread = false;
  claimed = false;
  return SCM_UNSPECIFIED;
}

PRIMITIVE(version, "%version", 0, (void), "Return the library's version.") {
  return scm_from_utf8_string(PACKAGE_VERSION);
}
