/* no_gl.h: an OpenGL that agrees to everything and draws nothing, for a game with no graphics.

   With it that game takes the very paths that it takes in a window: its images have sizes, so its
   sprites collide as they do there, and whatever it draws is dropped. */
#pragma once

/* A loader for pipit_gfx_create. */
void *pipit_no_gl_function(const char *name);
