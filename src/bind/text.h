/* text.h: drawing Scheme's strings, for the other bindings. */
#pragma once

#include "bind/runtime.h"

#include <libguile.h>

/* Draws STRING through the current pen, in a box that has its top left, or if CENTERED its middle,
   at AT.  Takes any values and raises no error.  OpenGL must be ready: see pipit_runtime_gfx. */
pipit_status pipit_draw_string(pipit_runtime *runtime, SCM string, SCM colors, SCM style,
                               pipit_point at, bool centered);
