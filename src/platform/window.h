/* window.h: the window and its OpenGL 3.3 core context.

   A window may be imaginary: it then only remembers what it is told, and never touches SDL.  It
   stands for a host's own, or for none at all. */
#pragma once

#include "base/status.h"
#include "platform/letterbox.h"

typedef struct pipit_window pipit_window;

typedef uint32_t pipit_window_flags;
enum {
  PIPIT_WINDOW_RESIZABLE = 1 << 0,
  PIPIT_WINDOW_FOCUSED = 1 << 1,
  PIPIT_WINDOW_MINIMIZED = 1 << 2,
  PIPIT_WINDOW_MAXIMIZED = 1 << 3,
  PIPIT_WINDOW_FULLSCREEN = 1 << 4,
  PIPIT_WINDOW_BORDERLESS = 1 << 5,
  PIPIT_WINDOW_HIDDEN_CURSOR = 1 << 6,
  PIPIT_WINDOW_VSYNC = 1 << 7
};

typedef struct {
  const char *title;
  pipit_size size;
  pipit_window_flags flags;
  bool headless; /* Draw where nobody sees it, even if there is a display. */
  bool imaginary;
} pipit_window_config;

/* Opens a window and makes its context current.  With no display it is headless. */
pipit_status pipit_window_create(const pipit_window_config *config, pipit_window **out);
void pipit_window_destroy(pipit_window *window);

bool pipit_window_is_headless(const pipit_window *window);
bool pipit_window_is_imaginary(const pipit_window *window);
void *pipit_window_gl_function(const char *name);
void pipit_window_swap(pipit_window *window);

/* The display's frames per second, or 60 if it does not say. */
int32_t pipit_window_refresh_rate(const pipit_window *window);

const char *pipit_window_title(const pipit_window *window);
void pipit_window_set_title(pipit_window *window, const char *title);
void pipit_window_set_size(pipit_window *window, pipit_size size);

/* Gives an imaginary WINDOW the size of a host's, which pipit_window_set_size then leaves alone. */
void pipit_window_follow(pipit_window *window, pipit_size units, pipit_size pixels);

/* The flags as they are now.  A window manager may refuse a change, or make it later. */
pipit_window_flags pipit_window_get_flags(const pipit_window *window);
void pipit_window_set_flags(pipit_window *window, pipit_window_flags flags);

/* Says how large the game is, and whether it is to be scaled by whole numbers only. */
void pipit_window_set_game_size(pipit_window *window, pipit_size size, bool whole);
pipit_letterbox pipit_window_letterbox(const pipit_window *window);
