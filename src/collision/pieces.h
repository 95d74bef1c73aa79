/* pieces.h: any outline as convex pieces. */
#pragma once

#include "collision/convex.h"
#include "map/tiles.h"

#define PIPIT_MAX_OUTLINE 512

typedef PIPIT_ARRAY(pipit_convex) pipit_pieces;

/* Appends the pieces of an outline of KIND, which is one of those that a tile's shapes have.  A
   polygon that crosses itself, has no area or has more than PIPIT_MAX_OUTLINE points gives just its
   sides.  An outline with a point out of range gives nothing. */
void pipit_pieces_add(pipit_pieces *pieces, uint32_t kind, const pipit_vec *points, uint32_t count);

void pipit_pieces_add_box(pipit_pieces *pieces, pipit_box box);

/* Gives back the room for more, as pieces are large and colliders many. */
void pipit_pieces_trim(pipit_pieces *pieces);

pipit_box pipit_pieces_box(const pipit_pieces *pieces);
