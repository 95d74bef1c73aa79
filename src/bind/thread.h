/* thread.h: what a thread needs in order to run the engine, whatever the host has set up. */
#pragma once

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

/* Gives this thread a locale with UTF-8 file names and a decimal point.  Returns the one that it
   had, for uselocale. */
locale_t pipit_use_engine_locale(void);
