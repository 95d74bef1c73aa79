#include "platform/video.h"

#include "base/thread.h"

#include <SDL.h>

static pthread_t preparer;
static bool preparing, prepared;

static void choose_gl(void) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
}

static bool start_video(bool offscreen) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); /* Signals belong to the host. */
  SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
  /* The author comes back from the editor with a click, and keeps the game open for days. */
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0"); /* Only a touch that the game leaves is a click. */
  SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
  if (offscreen) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
  const bool started = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
  if (offscreen) SDL_ResetHint(SDL_HINT_VIDEODRIVER);
  if (started) choose_gl();
  return started;
}

bool pipit_video_start(bool offscreen) {
  if (offscreen) pipit_video_release();
  pipit_video_await();
  return start_video(offscreen);
}

/* Only X11 does not mind which thread connects to it.  A failure is left for the window to meet. */
static void *prepare(void *unused) {
  if (!start_video(false)) return unused;
  prepared = strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 && SDL_GL_LoadLibrary(NULL) == 0;
  if (!prepared) SDL_QuitSubSystem(SDL_INIT_VIDEO);
  return unused;
}

static bool expects_x11(void) {
#ifdef __APPLE__
  return false;
#else
  const char *const driver = SDL_GetHint(SDL_HINT_VIDEODRIVER);
  return SDL_getenv("DISPLAY") && (!driver || strcmp(driver, "x11") == 0);
#endif
}

void pipit_video_prepare(void) {
  if (preparing || SDL_WasInit(SDL_INIT_VIDEO) || !expects_x11()) return;
  preparing = pipit_thread_start(&preparer, 0, prepare, NULL) == 0;
}

bool pipit_video_await(void) {
  if (preparing) pthread_join(preparer, NULL);
  preparing = false;
  return prepared;
}

void pipit_video_release(void) {
  if (!pipit_video_await()) return;
  prepared = false;
  SDL_GL_UnloadLibrary();
  SDL_QuitSubSystem(SDL_INIT_VIDEO);
}
