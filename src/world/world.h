/* world.h: a running tree of nodes, as C moves, orders and draws it.

   A node that changed lately is awake, with all that is below it, and costs time in every frame.
   Any other is asleep in a spatial index, and costs nothing until a view touches it. */
#pragma once

#include "base/sort.h"
#include "world/fields.h"

#define PIPIT_MAX_NODES (1U << 22)

typedef struct pipit_world pipit_world;

typedef uint32_t pipit_node; /* Zero is "none".  Reused once its node is removed. */

/* The code of its own that a node has, which the caller runs. */
typedef uint8_t pipit_hooks;
enum { PIPIT_HOOK_UPDATE = 1 << 0, PIPIT_HOOK_DRAW = 1 << 1, PIPIT_HOOK_PICTURE = 1 << 2 };

pipit_world *pipit_world_create(void);
void pipit_world_destroy(pipit_world *world);

/* Adds the last child of PARENT, or the root if PARENT is "none".  FIELDS must stay where it is
   until the node is removed or WORLD is destroyed. */
pipit_status pipit_world_add(pipit_world *world, pipit_node parent, pipit_fields *fields,
                             pipit_hooks hooks, pipit_node *out);

/* The number that the next pipit_world_add gives, so that fields can be laid out by number. */
pipit_node pipit_world_next_node(const pipit_world *world);

/* Gives NODE a LOOK in place of the plain one, on the same terms as its fields.  If it is a LAYER,
   that is the start of a pipit_layer_look. */
pipit_status pipit_world_set_look(pipit_world *world, pipit_node node, const pipit_look *look,
                                  bool layer);

/* Removes NODE, which must have no children. */
pipit_status pipit_world_remove(pipit_world *world, pipit_node node);

pipit_status pipit_world_set_hooks(pipit_world *world, pipit_node node, pipit_hooks hooks);

/* Says that the fields of TOP have changed, which affects all below it. */
pipit_status pipit_world_wake(pipit_world *world, pipit_node top);

/* Says whether the caller applies NODE's velocity, in place of pipit_world_end_tick. */
void pipit_world_steer(pipit_world *world, pipit_node node, bool steered);

/* Says whether light stays off NODE and all below it, as it does off what is pinned. */
void pipit_world_set_unlit(pipit_world *world, pipit_node node, bool unlit);

/* These give null, the plain look and "none" if there is no such NODE. */
pipit_fields *pipit_world_fields(const pipit_world *world, pipit_node node);
const pipit_look *pipit_world_look(const pipit_world *world, pipit_node node);
pipit_node pipit_world_parent(const pipit_world *world, pipit_node node);

/* The nodes that are awake, parents first, valid until WORLD changes. */
const pipit_ranking *pipit_world_awake(pipit_world *world);

uint32_t pipit_world_awake_count(pipit_world *world);

/* The nodes that have an update hook, parents first, valid until WORLD changes.  *VERSION differs
   from the last call's if they may have. */
const pipit_ranking *pipit_world_updaters(pipit_world *world, uint64_t *version);

/* The same list as it was left, with whatever has been added since.  Good only as a hint. */
const pipit_ranking *pipit_world_listed_updaters(const pipit_world *world);

/* Applies DT seconds of velocity, and puts still nodes to sleep.  TEXTURES may be null. */
void pipit_world_end_tick(pipit_world *world, double dt, const pipit_textures *textures);

/* From NODE's coordinates to the world's, once DT more seconds of velocity have been applied.  Sets
 *JUMPED if it, or a node above it, has been teleported. */
pipit_affine pipit_world_foresee(const pipit_world *world, pipit_node node, float dt, bool *jumped);

/* Counts where NODE is now as where the last tick left it. */
pipit_status pipit_world_amend_tick(pipit_world *world, pipit_node node);

/* Stores the pen that NODE is drawn with in GFX's current view, FRACTION of the way from the
   previous tick to the last.  Returns false if it is hidden.  Not for use during a drawing walk. */
bool pipit_world_pen(pipit_world *world, const pipit_gfx *gfx, pipit_node node, float fraction,
                     pipit_pen *out);

/* Lists what GFX's current view shows, FRACTION of the way from the previous tick to the last. */
void pipit_world_begin_draw(pipit_world *world, const pipit_gfx *gfx, float fraction);

/* Draws that list, by z, then by y in a layer that sorts, and then in tree order, as far as the
   next node with a draw hook.  Returns it, with GFX's pen in its coordinates; or "none" at the end.
   WORLD may change between calls. */
pipit_node pipit_world_continue_draw(pipit_world *world, pipit_gfx *gfx);
