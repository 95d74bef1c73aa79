/* gif.h: animated GIFs, shown as web browsers show them.

   stb_image, which reads the still ones, restores the wrong picture after a frame that asks for the
   previous one, and has no limit on the frames. */
#pragma once

#include "sheet/sheet.h"

/* Whether FILE is a GIF with a second picture, or is cut short and so may have had one. */
bool pipit_is_animated_gif(const uint8_t *file, size_t length);

pipit_status pipit_gif_read(const uint8_t *file, size_t length, pipit_sheet *sheet);
