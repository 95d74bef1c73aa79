/* space.h: the colliders of one world: where they are, what stops them and what they touch.

   A collider follows a node's fields.  It costs time only in a tick in which it changes, or a solid
   near it does.  Nothing here calls the game: a step leaves a list of what has happened. */
#pragma once

#include "collision/terrain.h"
#include "world/world.h"

typedef struct pipit_space pipit_space;

/* Zero is "none".  Reused once its collider is removed.  A wrong one is ignored. */
typedef uint32_t pipit_collider_id;

typedef PIPIT_ARRAY(pipit_collider_id) pipit_collider_ids;

/* A collider that is neither solid nor a body is an area. */
typedef struct {
  uint64_t layers, mask; /* It notices those that have a layer of its mask. */
  bool solid, one_way, body;
  bool listens;  /* Its touches are reported. */
  bool pictured; /* While its node has a texture, its shape is that picture's box. */

  pipit_vec up;     /* The rest is for a body.  With a zero UP, all that it meets is a wall. */
  double max_slope; /* Of a floor, in radians. */
  double step_height, bounciness;
} pipit_traits;

typedef struct {
  pipit_collider_id collider;
  uint32_t serial; /* Tells that collider from a later one with its id. */
  pipit_impact impact;
  pipit_vec point;
  pipit_cell cell;
  bool one_way;
} pipit_hit;

typedef struct {
  pipit_collider_id subject, other;
  bool began;
} pipit_touch;

typedef PIPIT_ARRAY(pipit_touch) pipit_touches;

typedef enum { PIPIT_FLOOR, PIPIT_WALL, PIPIT_CEILING, PIPIT_SIDES } pipit_side;

/* What a query may find. */
typedef struct {
  uint64_t mask;
  pipit_collider_id except;
  bool areas;
} pipit_filter;

/* How much has been done so far. */
typedef struct {
  uint64_t placings, candidates, tests;
} pipit_effort;

/* WORLD must outlive every call but the last. */
pipit_space *pipit_space_create(pipit_world *world);
void pipit_space_destroy(pipit_space *space);

/* Says where the nodes' textures are.  TEXTURES may be null. */
void pipit_space_use_textures(pipit_space *space, const pipit_textures *textures);

/* Adds a collider with no node and no shape. */
pipit_collider_id pipit_space_add(pipit_space *space);

/* The next step reports the end of its touches. */
void pipit_space_remove(pipit_space *space, pipit_collider_id id);

/* Has a collider follow NODE.  While that is "none" it is nowhere, but remembers its touches. */
void pipit_space_link(pipit_space *space, pipit_collider_id id, pipit_node node);

/* Gives a collider TRAITS, and in its node's coordinates PIECES or else TERRAIN; it takes over
   both. */
void pipit_space_describe(pipit_space *space, pipit_collider_id id, const pipit_traits *traits,
                          pipit_pieces pieces, pipit_terrain *terrain);

/* As pipit_terrain_retile, for a collider that has a terrain. */
void pipit_space_retile(pipit_space *space, pipit_collider_id id, const pipit_tiles *tiles,
                        pipit_cell cell);

/* Moves the bodies by DT seconds, just before pipit_world_end_tick moves all else.  Returns the
   touches that have ended and then those that began, oldest pair first, and of a pair its older
   subject; valid until the next step. */
const pipit_touches *pipit_space_step(pipit_space *space, double dt);

/* What a body had on SIDE after the last step, or else at most TICKS steps before; or null.  A
   floor that it has jumped from does not count. */
const pipit_hit *pipit_space_side(const pipit_space *space, pipit_collider_id id, pipit_side side,
                                  uint32_t ticks);

/* What HIT is of, or "none" if that has been removed. */
pipit_collider_id pipit_space_hit_collider(const pipit_space *space, const pipit_hit *hit);

/* True if the last step left a body in a solid, for want of a way out. */
bool pipit_space_crushed(const pipit_space *space, pipit_collider_id id);

/* Has the next step take a body through its floor, if that is one-way; and says whether it is. */
bool pipit_space_drop(pipit_space *space, pipit_collider_id id);

/* Finds what the PIECES, which are in the world, first meet on their way along MOTION.  What they
   overlap at the start does not count. */
bool pipit_space_cast(pipit_space *space, const pipit_pieces *pieces, pipit_vec motion,
                      pipit_filter filter, pipit_hit *out);

/* These two list colliders by age, valid until the next call on SPACE. */
const pipit_ranking *pipit_space_overlapping(pipit_space *space, const pipit_pieces *pieces,
                                             pipit_filter filter);
const pipit_ranking *pipit_space_touching(pipit_space *space, pipit_collider_id id);

/* Writes what SPACE carries between steps to the ROOM BYTES, if it fits.  Returns its size.  BYTES
   must be aligned for a double. */
size_t pipit_space_remember(const pipit_space *space, void *bytes, size_t room);

/* Has a new SPACE, whose colliders have been described under the same ids, go on as the one that
   was remembered in the SIZE BYTES.  It removes those that were vacant then. */
void pipit_space_recall(pipit_space *space, const void *bytes, size_t size);

/* Outlines the colliders in GFX's current view. */
void pipit_space_draw(pipit_space *space, pipit_gfx *gfx);

pipit_effort pipit_space_effort(const pipit_space *space);
