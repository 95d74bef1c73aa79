#include "platform/window.h"

#include "base/array.h"
#include "base/log.h"
#include "platform/video.h"

#include <SDL.h>
#include <SDL_syswm.h>

/* Cocoa works only on the main thread.  And macOS has no EGL, which SDL's offscreen driver needs,
   so there a headless window is a hidden one. */
#ifdef __APPLE__
#include <pthread.h>
#define ON_VIDEO_THREAD pthread_main_np()
#define HAS_OFFSCREEN_DRIVER false
#else
#define ON_VIDEO_THREAD true
#define HAS_OFFSCREEN_DRIVER true
#endif

struct pipit_window {
  SDL_Window *handle; /* Null if the window is imaginary. */
  SDL_GLContext context;
  pipit_size game;
  bool whole, vsync, headless;
  struct {
    char title[256];
    pipit_size units, pixels;
    pipit_window_flags flags;
    bool follows_host;
  } imagined;
};

static const struct {
  pipit_window_flags ours;
  Uint32 theirs;
} sdl_flags[] = {{PIPIT_WINDOW_RESIZABLE, SDL_WINDOW_RESIZABLE},
                 {PIPIT_WINDOW_FOCUSED, SDL_WINDOW_INPUT_FOCUS},
                 {PIPIT_WINDOW_MINIMIZED, SDL_WINDOW_MINIMIZED},
                 {PIPIT_WINDOW_MAXIMIZED, SDL_WINDOW_MAXIMIZED},
                 {PIPIT_WINDOW_FULLSCREEN, SDL_WINDOW_FULLSCREEN_DESKTOP},
                 {PIPIT_WINDOW_BORDERLESS, SDL_WINDOW_BORDERLESS}};

static SDL_Window *open_window(const pipit_window_config *config) {
  Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_ALLOW_HIGHDPI;
  if (config->headless && !HAS_OFFSCREEN_DRIVER) flags |= SDL_WINDOW_HIDDEN;
  for (size_t i = 0; i < PIPIT_COUNT_OF(sdl_flags); i++)
    if (config->flags & sdl_flags[i].ours) flags |= sdl_flags[i].theirs;
  return SDL_CreateWindow(config->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                          config->size.width, config->size.height, flags);
}

/* In a UTF-8 locale SDL labels WM_NAME with an encoding that X clients do not know, so tools such
   as xdotool cannot find the window by its title. */
static void mend_x11_title(SDL_Window *handle) {
#ifdef SDL_VIDEO_DRIVER_X11
  SDL_SysWMinfo info;
  SDL_VERSION(&info.version);
  if (!SDL_GetWindowWMInfo(handle, &info) || info.subsystem != SDL_SYSWM_X11) return;
  void *const xlib = SDL_LoadObject("libX11.so.6");
  void (*const set_names)(Display *, Window, const char *, const char *, char **, int, void *,
                          void *, void *) =
      xlib ? SDL_LoadFunction(xlib, "Xutf8SetWMProperties") : NULL;
  if (set_names)
    set_names(info.info.x11.display, info.info.x11.window, SDL_GetWindowTitle(handle), NULL, NULL,
              0, NULL, NULL, NULL);
  SDL_UnloadObject(xlib);
#else
  (void)handle;
#endif
}

static void set_vsync(pipit_window *window, bool on) {
  window->vsync = on;
  if (SDL_GL_SetSwapInterval(on) != 0) PIPIT_LOG(DEBUG, "cannot set vsync: %s", SDL_GetError());
}

static pipit_window *imagine(const pipit_window_config *config) {
  pipit_window *const window = pipit_allocate(sizeof *window);
  window->game = config->size;
  window->headless = config->headless;
  pipit_window_set_title(window, config->title);
  pipit_window_set_size(window, config->size);
  pipit_window_set_flags(window, config->flags);
  return window;
}

pipit_status pipit_window_create(const pipit_window_config *config, pipit_window **out) {
  if (config->imaginary) {
    *out = imagine(config);
    return PIPIT_OK;
  }
  if (!ON_VIDEO_THREAD)
    return pipit_fail(PIPIT_ERROR_PLATFORM, "on macOS only the main thread can open a window");
  if (!pipit_video_start(HAS_OFFSCREEN_DRIVER && config->headless))
    return pipit_fail(PIPIT_ERROR_PLATFORM, "cannot start video: %s", SDL_GetError());
  pipit_window *const window = pipit_allocate(sizeof *window);
  window->game = config->size;
  window->headless = config->headless || strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0;
  window->handle = open_window(config);
  window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
  if (!window->context) {
    pipit_fail(PIPIT_ERROR_PLATFORM, "cannot open an OpenGL 3.3 window with SDL's %s driver: %s",
               SDL_GetCurrentVideoDriver(), SDL_GetError());
    if (!window->handle) SDL_QuitSubSystem(SDL_INIT_VIDEO);
    pipit_window_destroy(window);
    return PIPIT_ERROR_PLATFORM;
  }
  mend_x11_title(window->handle);
  set_vsync(window, config->flags & PIPIT_WINDOW_VSYNC);
  SDL_ShowCursor(!(config->flags & PIPIT_WINDOW_HIDDEN_CURSOR));
  SDL_StopTextInput(); /* An input method would swallow keys. */
  PIPIT_LOG(DEBUG, "video driver: %s", SDL_GetCurrentVideoDriver());
  *out = window;
  return PIPIT_OK;
}

void pipit_window_destroy(pipit_window *window) {
  if (!window) return;
  if (window->context) SDL_GL_DeleteContext(window->context);
  if (window->handle) {
    SDL_DestroyWindow(window->handle);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
  }
  free(window);
}

bool pipit_window_is_headless(const pipit_window *window) { return window->headless; }

bool pipit_window_is_imaginary(const pipit_window *window) { return !window->handle; }

void *pipit_window_gl_function(const char *name) { return SDL_GL_GetProcAddress(name); }

void pipit_window_swap(pipit_window *window) {
  if (window->handle) SDL_GL_SwapWindow(window->handle);
}

int32_t pipit_window_refresh_rate(const pipit_window *window) {
  SDL_DisplayMode mode;
  const bool known =
      window->handle &&
      SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0 &&
      mode.refresh_rate > 0;
  return known ? mode.refresh_rate : 60;
}

const char *pipit_window_title(const pipit_window *window) {
  return window->handle ? SDL_GetWindowTitle(window->handle) : window->imagined.title;
}

void pipit_window_set_title(pipit_window *window, const char *title) {
  SDL_utf8strlcpy(window->imagined.title, title, sizeof window->imagined.title);
  if (!window->handle) return;
  SDL_SetWindowTitle(window->handle, title);
  mend_x11_title(window->handle);
}

void pipit_window_set_size(pipit_window *window, pipit_size size) {
  if (window->handle)
    SDL_SetWindowSize(window->handle, size.width, size.height);
  else if (!window->imagined.follows_host)
    window->imagined.units = window->imagined.pixels = size;
}

void pipit_window_follow(pipit_window *window, pipit_size units, pipit_size pixels) {
  window->imagined.follows_host = true;
  window->imagined.units = units;
  window->imagined.pixels = pixels;
}

pipit_window_flags pipit_window_get_flags(const pipit_window *window) {
  if (!window->handle) return window->imagined.flags;
  const Uint32 theirs = SDL_GetWindowFlags(window->handle);
  pipit_window_flags flags = window->vsync ? PIPIT_WINDOW_VSYNC : 0;
  if (SDL_ShowCursor(SDL_QUERY) == SDL_DISABLE) flags |= PIPIT_WINDOW_HIDDEN_CURSOR;
  for (size_t i = 0; i < PIPIT_COUNT_OF(sdl_flags); i++)
    if (theirs & sdl_flags[i].theirs) flags |= sdl_flags[i].ours;
  return flags;
}

void pipit_window_set_flags(pipit_window *window, pipit_window_flags flags) {
  window->imagined.flags = flags;
  if (!window->handle) return;
  const pipit_window_flags changed = flags ^ pipit_window_get_flags(window);
  const pipit_window_flags raised = changed & flags, lowered = changed & ~flags;
  SDL_Window *const handle = window->handle;
  if (changed & PIPIT_WINDOW_FULLSCREEN)
    SDL_SetWindowFullscreen(handle,
                            flags & PIPIT_WINDOW_FULLSCREEN ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
  if (changed & PIPIT_WINDOW_RESIZABLE)
    SDL_SetWindowResizable(handle, flags & PIPIT_WINDOW_RESIZABLE ? SDL_TRUE : SDL_FALSE);
  if (changed & PIPIT_WINDOW_BORDERLESS)
    SDL_SetWindowBordered(handle, flags & PIPIT_WINDOW_BORDERLESS ? SDL_FALSE : SDL_TRUE);
  if (lowered & (PIPIT_WINDOW_MINIMIZED | PIPIT_WINDOW_MAXIMIZED)) SDL_RestoreWindow(handle);
  if (raised & PIPIT_WINDOW_MAXIMIZED) SDL_MaximizeWindow(handle);
  if (raised & PIPIT_WINDOW_MINIMIZED) SDL_MinimizeWindow(handle);
  if (raised & PIPIT_WINDOW_FOCUSED) SDL_RaiseWindow(handle);
  if (changed & PIPIT_WINDOW_HIDDEN_CURSOR) SDL_ShowCursor(!(flags & PIPIT_WINDOW_HIDDEN_CURSOR));
  if (changed & PIPIT_WINDOW_VSYNC) set_vsync(window, flags & PIPIT_WINDOW_VSYNC);
}

void pipit_window_set_game_size(pipit_window *window, pipit_size size, bool whole) {
  window->game = size;
  window->whole = whole;
}

pipit_letterbox pipit_window_letterbox(const pipit_window *window) {
  pipit_letterbox box = {window->game, window->imagined.units, window->imagined.pixels,
                         window->whole};
  if (!window->handle) return box;
  SDL_GetWindowSize(window->handle, &box.window.width, &box.window.height);
  SDL_GL_GetDrawableSize(window->handle, &box.pixels.width, &box.pixels.height);
  return box;
}
