/* world.h: the worlds that Scheme has made, for other primitives. */
#pragma once

#include "world/world.h"

#include <libguile.h>

/* The fields of a running tree lie side by side, by number, in blocks of this many. */
#define PIPIT_BLOCK_NODES 256

/* Raises a Scheme error if HANDLE is stale. */
pipit_world *pipit_to_world(SCM handle);
