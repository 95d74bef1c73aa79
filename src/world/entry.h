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
  pipit_fields *fields; /* Null while the entry is vacant. */
  pipit_pose previous;
  pipit_node parent;
  pipit_placement placement; /* Of a sleeper, for good; of others, for the frame. */
  bool member[PIPIT_ROSTERS];
  bool listed[PIPIT_ROSTERS]; /* A roster may still list a former member, or a vacant entry. */
  bool draws;
  pipit_node first_child, last_child, older, younger;
  /* Labels that rise in tree order; those of its descendants lie between them. */
  uint64_t enter, exit;
} pipit_entry;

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
  pipit_ranking shown, scratch;
  uint32_t drawn; /* How much of SHOWN. */
};

void pipit_roster_set(pipit_world *world, pipit_roster_kind kind, pipit_node node, bool member);

/* Exactly the members, in tree order.  Afterwards every entry's labels are right. */
const pipit_ranking *pipit_roster_tidy(pipit_world *world, pipit_roster_kind kind);

/* Gives NODE, a last child, labels if there is room, and otherwise has all made anew when needed.
 */
void pipit_label_newcomer(pipit_world *world, pipit_node node);

/* Composes ENTRY, standing at POSE, with its parent's placement. */
static inline void pipit_entry_place(const pipit_world *world, pipit_entry *entry,
                                     pipit_pose pose) {
  const pipit_fields *const fields = entry->fields;
  const pipit_placement *const above = &world->entries.items[entry->parent].placement;
  pipit_color color = above->color;
  if (fields->tint != UINT32_MAX)
    color = pipit_color_multiply(color, pipit_color_unpack(fields->tint));
  color.alpha *= pipit_saturate((float)fields->alpha);
  entry->placement = (pipit_placement){
      pipit_affine_multiply(above->transform, pipit_affine_from_pose(pose)), color,
      above->z + (float)fields->z, above->visible && !(fields->flags & PIPIT_NODE_HIDDEN)};
}
