/* guest.h: drawing in a context that belongs to a host.

   The renderer sets what it needs at each draw, and takes the rest of OpenGL's state to be as in a
   new context.  Borrowing makes it so; giving back undoes both. */
#pragma once

#include "gfx/gfx.h"

typedef struct pipit_guest pipit_guest;

/* Finds OpenGL's functions with LOADER.  Fails unless a context of 3.3 or later is current. */
pipit_status pipit_guest_create(pipit_gl_loader *loader, pipit_guest **out);
void pipit_guest_destroy(pipit_guest *guest);

/* Each does nothing if it was the last to be called.  Borrowing fails if no context is current. */
pipit_status pipit_guest_borrow(pipit_guest *guest);
void pipit_guest_give_back(pipit_guest *guest);

/* Blends the frame over AREA of the screen, which is PIXELS large, and leaves the rest alone. */
void pipit_guest_present(pipit_gfx *gfx, pipit_size pixels, pipit_pixel_rect area);
