/* objects.h: makes an installation independent of its files' timestamps. */
#pragma once

#include <libguile.h>

/* From now on, loads Pipit's modules from the compiled files in DIRECTORY.  Guile alone refuses one
   that is older than its source, as any may be after a copy, and then interprets the source or
   takes another installation's.  Does nothing if DIRECTORY is #f. */
void pipit_prefer_objects(SCM directory);
