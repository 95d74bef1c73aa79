/* entry.h: what a world knows about each node.  Private to this folder. */
#pragma once

#include "world/grid.h"
#include "world/world.h"

/* A node's own fields, composed with those of all above it. */
typedef struct {
  pipit_affine transform;
  pipit_color color;
  float z;
  bool visible;
} pipit_placement;

typedef enum { PIPIT_AWAKE, PIPIT_UPDATERS, PIPIT_ROSTERS } pipit_roster_kind;

typedef struct {
  /* What each frame reads of a leaf comes first, and fits in a cache line. */
  pipit_fields *fields;        /* Null while the entry is vacant. */
  pipit_pose previous, latest; /* At the ends of the last two ticks. */
  pipit_node parent, first_child;
  bool member[PIPIT_ROSTERS];
  bool listed[PIPIT_ROSTERS]; /* A roster may still list a former member, or a vacant entry. */
  bool draws;
  bool steered; /* Its velocity is applied by someone else. */

  pipit_placement placement; /* Of a sleeper; and for a frame, of a parent or one that draws. */
  pipit_node last_child, older, younger;
  /* Labels that rise in tree order; those of its descendants lie between them. */
  uint64_t enter, exit;
} pipit_entry;

/* A node's part of the picture. */
typedef struct {
  pipit_quad quad;
  pipit_texture texture; /* "None" if the quad is not to be drawn. */
  pipit_blend blend;
  pipit_node hooked; /* The node, if it has a draw hook. */
  float z;
} pipit_figure;

/* Some of a world's nodes, keyed by tree order. */
typedef struct {
  pipit_ranking list;
  uint64_t version;
  bool untidy;
} pipit_roster;

struct pipit_world {
  PIPIT_ARRAY(pipit_entry) entries; /* By node.  Entry zero is what the root is placed in. */
  PIPIT_ARRAY(pipit_node) vacant;
  pipit_node root;
  bool labels_exhausted;
  pipit_roster rosters[PIPIT_ROSTERS];
  pipit_grid sleepers;
  uint32_t texture_resizes; /* As of the sleepers' bounds. */
  PIPIT_ARRAY(pipit_figure) figures;
  pipit_ranking shown; /* Indices of FIGURES, in the order of drawing. */
  pipit_ranking scratch;
  uint32_t drawn; /* How much of SHOWN. */
};

static inline bool pipit_world_holds(const pipit_world *world, pipit_node node) {
  return node < world->entries.count && world->entries.items[node].fields;
}

static inline pipit_status pipit_no_such_node(pipit_node node) {
  return pipit_fail(PIPIT_ERROR_ARGUMENT, "no node %u in this world", node);
}

void pipit_roster_set(pipit_world *world, pipit_roster_kind kind, pipit_node node, bool member);

/* Exactly the members, in tree order.  Afterwards every entry's labels are right. */
const pipit_ranking *pipit_roster_tidy(pipit_world *world, pipit_roster_kind kind);

/* Gives NODE, a last child, labels if there is room, and otherwise has all made anew when needed.
 */
void pipit_label_newcomer(pipit_world *world, pipit_node node);

/* Starts to fetch the nodes that a walk over LIST, now at INDEX, will soon reach.  Fields lie
   wherever the collector put them, so the processor cannot guess.  Unless it is inlined, GCC drops
   the call as having no effect. */
__attribute__((always_inline)) static inline void
pipit_fetch_ahead(const pipit_world *world, const pipit_ranking *list, uint32_t index) {
  if (index + 32 >= list->count) return;
  const char *const entry = (const char *)&world->entries.items[list->items[index + 32].id];
  const char *const fields = (const char *)world->entries.items[list->items[index + 16].id].fields;
  __builtin_prefetch(entry);
  __builtin_prefetch(entry + offsetof(pipit_entry, draws));
  __builtin_prefetch(fields);
  __builtin_prefetch(fields + 64);
  __builtin_prefetch(fields + sizeof(pipit_fields) - 1);
}

/* ENTRY, standing at POSE, composed with its parent's placement. */
static inline pipit_placement pipit_entry_place(const pipit_world *world, const pipit_entry *entry,
                                                pipit_pose pose) {
  const pipit_fields *const fields = entry->fields;
  const pipit_placement *const above = &world->entries.items[entry->parent].placement;
  pipit_color color = above->color;
  if (fields->tint != UINT32_MAX)
    color = pipit_color_multiply(color, pipit_color_unpack(fields->tint));
  color.alpha *= pipit_saturate((float)fields->alpha);
  return (pipit_placement){pipit_affine_multiply(above->transform, pipit_affine_from_pose(pose)),
                           color, above->z + (float)fields->z,
                           above->visible && !(fields->flags & PIPIT_NODE_HIDDEN)};
}
