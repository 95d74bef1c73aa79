/* tiles.h: tile layers, for the primitives of other files. */
#pragma once

#include "map/tiles.h"

#include <libguile.h>

/* A view of what (pipit map layer)'s layer-tiles returns, good for as long as LAYER is held and no
   tile is set.  It copies nothing.  Raises a Scheme error if LAYER is anything else. */
pipit_tiles pipit_to_tiles(SCM layer);
