/* collision.h: spaces, for the other bindings. */
#pragma once

#include "collision/space.h"

#include <libguile.h>

/* Raises an error if HANDLE is stale. */
pipit_space *pipit_to_space(SCM handle);

/* Keeps OBJECT, in place of the last, for as long as the space HANDLE has the collider ID;
   or if that is #f, lasts. */
void pipit_keep_for_rider(SCM handle, SCM id, SCM object);
