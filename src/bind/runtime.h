/* runtime.h: the subsystems that the primitives act on.  There is one set in a process, and it
   belongs to the thread that first used it. */
#pragma once

#include "base/pool.h"
#include "gfx/guest.h"
#include "light/illumination.h"
#include "platform/clock.h"
#include "platform/input.h"
#include "platform/pads.h"
#include "platform/watcher.h"
#include "platform/window.h"
#include "shape/shape.h"
#include "text/painter.h"
#include "text/typesetter.h"

typedef struct {
  pipit_bus bus;
  pipit_input *input;
  pipit_clock clock;
  pipit_pool worlds;
  pipit_typesetter typesetter;
  pipit_painter painter;
  pipit_rasterizer rasterizer;
  pipit_illumination illumination;
  pipit_window *window; /* This and the following may be null. */
  pipit_gfx *gfx;
  pipit_gl_loader *host_gl;
  pipit_guest *guest; /* If the context is the host's. */
  pipit_pads *pads;
  pipit_watcher *watcher;
} pipit_runtime;

/* Starts the runtime if need be.  Raises a Scheme error on any thread but its own. */
pipit_runtime *pipit_runtime_get(void);

/* These raise a Scheme error too while the window is closed.  All use of OpenGL starts with the
   second, which borrows a host's context. */
pipit_window *pipit_runtime_window(void);
pipit_gfx *pipit_runtime_gfx(void);

void pipit_runtime_close_window(pipit_runtime *open);

/* Puts back the state of a host's context, if it is borrowed.  Raises no error. */
void pipit_runtime_give_back_gl(void);

/* These are safe on any thread and in a signal handler. */
void pipit_runtime_request_quit(void);
bool pipit_runtime_has_quit(void);
int pipit_runtime_exit_status(void);
