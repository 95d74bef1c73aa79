/* video.h: starting SDL's video, if need be ahead of the window and on another thread. */
#pragma once

#include <stdbool.h>

/* Starts video, for an OpenGL 3.3 core window.  SDL_QuitSubSystem undoes it. */
bool pipit_video_start(bool offscreen);

/* Has another thread connect to the display and load the GL driver, where that is safe.  Until
   pipit_video_await, nobody may change the environment or use more of SDL than its names of keys.
 */
void pipit_video_prepare(void);

/* Waits for that thread, and returns true if it got the driver ready. */
bool pipit_video_await(void);

/* Lets go of what was prepared.  A window keeps what it needs. */
void pipit_video_release(void);
