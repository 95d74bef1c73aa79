/* entry.h: what a world knows about each node.  Private to this folder. */
#pragma once

#include "world/grid.h"
#include "world/world.h"

/* A node's own fields, composed with those of all above it. */
typedef struct {
  pipit_affine transform;
  pipit_color color;
  float z;
  pipit_node context; /* The nearest node, this or above, that has one. */
  bool visible;
  bool pinned; /* The transform leads to the screen, not to the world. */
  bool sorts;  /* Its children are drawn in the order of their y. */
} pipit_placement;

/* What a layer, a node with a shader, or a child of a node that sorts, passes down. */
typedef struct {
  pipit_node styler; /* The nearest node that has a shader, a clip or parallax. */
  pipit_node sorter; /* The topmost node above that sorts. */
  float sort_y;
  pipit_point shift; /* The sum of the parallax. */
} pipit_context;

/* What holds below one styler, in one view. */
typedef struct {
  pipit_style style;
  pipit_point shift;
  pipit_node node;
} pipit_setting;

typedef enum { PIPIT_AWAKE, PIPIT_UPDATERS, PIPIT_ROSTERS } pipit_roster_kind;

typedef struct {
  /* What each frame reads of a leaf comes first, and fits in a cache line. */
  pipit_fields *fields;        /* Null while the entry is vacant. */
  pipit_pose previous, latest; /* At the ends of the last two ticks. */
  pipit_node parent, first_child;
  bool member[PIPIT_ROSTERS];
  bool listed[PIPIT_ROSTERS]; /* A roster may still list a former member, or a vacant entry. */
  pipit_hooks draws;
  bool layer;
  bool steered; /* Its velocity is applied by someone else. */

  pipit_placement placement; /* Of a sleeper; and for a frame, of a parent or one that draws. */
  pipit_context context;
  uint32_t setting; /* A hint. */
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
  union {
    pipit_node context; /* Until pipit_apply_contexts; */
    uint32_t setting;   /* then an index of the world's settings. */
  };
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
  uint32_t texture_resizes;            /* As of the sleepers' bounds. */
  pipit_point view_center, view_reach; /* In the world. */
  PIPIT_ARRAY(pipit_figure) figures;
  PIPIT_ARRAY(pipit_setting) settings; /* The first is the view's own. */
  pipit_ranking shown;                 /* Indices of FIGURES, in the order of drawing. */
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

bool pipit_entry_has_parallax(const pipit_entry *entry);

/* Gives ENTRY a context of its own, and adjusts the placement that is stored in it. */
void pipit_open_context(pipit_world *world, pipit_entry *entry);

/* Sorts the shown figures, which are in tree order, by y where that is asked for, and finds their
   settings. */
void pipit_apply_contexts(pipit_world *world, const pipit_gfx *gfx);

/* ENTRY, standing at POSE, composed with its parent's placement. */
static inline pipit_placement pipit_entry_place(pipit_world *world, pipit_entry *entry,
                                                pipit_pose pose) {
  const pipit_fields *const fields = entry->fields;
  const pipit_placement *const above = &world->entries.items[entry->parent].placement;
  pipit_placement placement = {.transform = pipit_affine_from_pose(pose),
                               .color = above->color,
                               .z = above->z + (float)fields->z,
                               .context = above->context,
                               .visible = above->visible && !(fields->flags & PIPIT_NODE_HIDDEN),
                               .pinned = above->pinned || fields->flags & PIPIT_NODE_PINNED};
  if (!(fields->flags & PIPIT_NODE_PINNED))
    placement.transform = pipit_affine_multiply(above->transform, placement.transform);
  if (fields->tint != UINT32_MAX)
    placement.color = pipit_color_multiply(placement.color, pipit_color_unpack(fields->tint));
  placement.color.alpha *= pipit_saturate((float)fields->alpha);
  if (!(fields->shader.id | entry->layer | above->sorts)) return placement;
  entry->placement = placement;
  pipit_open_context(world, entry);
  return entry->placement;
}

static inline pipit_affine pipit_placement_to_pixels(const pipit_placement *placement,
                                                     const pipit_gfx *gfx) {
  pipit_affine transform = placement->transform;
  if (gfx->snaps) {
    transform.tx = floorf(transform.tx + 0.5F);
    transform.ty = floorf(transform.ty + 0.5F);
  }
  return pipit_affine_multiply(placement->pinned ? gfx->pinned : gfx->view, transform);
}

/* True if ENTRY has hooks that may draw anywhere, and not just within its fields' source. */
static inline bool pipit_entry_roams(const pipit_entry *entry) {
  return entry->draws &&
         (entry->draws & PIPIT_HOOK_DRAW || !(entry->fields->flags & PIPIT_NODE_BOUNDED));
}
