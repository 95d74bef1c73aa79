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
  pipit_node styler; /* The nearest node that has a shader, a clip or parallax, or no light. */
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

/* What is kept of where a node is: of a sleeper; and for a frame, of a parent or one that draws. */
typedef struct {
  pipit_placement placement;
  pipit_context context;
  uint32_t setting; /* A hint. */
} pipit_spot;

typedef enum { PIPIT_AWAKE, PIPIT_UPDATERS, PIPIT_ROSTERS } pipit_roster_kind;

/* The part of a pose that is in a look. */
typedef struct {
  float rotation, scale_x, scale_y;
} pipit_stance;

typedef struct {
  /* What each frame reads of a leaf that is not simple comes first, and fits in a cache line. */
  pipit_fields *fields; /* Null while the entry is vacant. */
  const pipit_look *look;
  pipit_stance previous, latest; /* At the ends of the last two ticks. */
  pipit_node parent, first_child;
  bool member[PIPIT_ROSTERS];
  bool listed[PIPIT_ROSTERS]; /* A roster may still list a former member, or a vacant entry. */
  pipit_hooks draws;
  bool layer;
  bool steered; /* Its velocity is applied by someone else. */
  bool unlit;

  uint32_t
      spot; /* An index of the world's spots: zero, an invisible one, until it needs its own. */
  pipit_node last_child, older, younger;
  /* Labels that rise in tree order; those of its descendants lie between them. */
  uint64_t enter, exit;
} pipit_entry;

/* A stretch of the world's quads that are drawn together: neighbours in tree order that agree in
   all of this. */
typedef struct {
  uint32_t first, count;
  uint32_t first_origin, copies; /* Of a crowd, which is one quad at many origins. */
  pipit_texture texture;
  pipit_blend blend;
  pipit_node hooked; /* The last of its nodes, if that has a draw hook. */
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
  PIPIT_ARRAY(pipit_entry) entries;   /* By node.  Entry zero is what the root is placed in. */
  PIPIT_ARRAY(pipit_fields *) fields; /* The entries' own, where a walk finds them sooner. */
  PIPIT_ARRAY(pipit_spot) spots; /* With room for every entry's, so that none moves in a walk. */
  PIPIT_ARRAY(pipit_node) vacant;
  pipit_node root;
  bool labels_exhausted;
  pipit_roster rosters[PIPIT_ROSTERS];
  pipit_grid sleepers;
  uint32_t texture_resizes;            /* As of the sleepers' bounds. */
  pipit_point view_center, view_reach; /* In the world. */
  PIPIT_ARRAY(pipit_quad) quads;
  PIPIT_ARRAY(pipit_point) origins;
  PIPIT_ARRAY(pipit_figure) figures;
  PIPIT_ARRAY(pipit_setting) settings; /* The first is the view's own. */
  pipit_ranking shown;                 /* Indices of FIGURES, in the order of drawing. */
  pipit_ranking seen, scratch;
  uint32_t drawn; /* How much of SHOWN. */
};

static inline bool pipit_world_holds(const pipit_world *world, pipit_node node) {
  return node < world->entries.count && world->entries.items[node].fields;
}

static inline pipit_spot *pipit_spot_of(const pipit_world *world, pipit_node node) {
  return &world->spots.items[world->entries.items[node].spot];
}

/* Stores PLACEMENT in ENTRY's spot, and returns that. */
static inline pipit_spot *pipit_keep_placement(pipit_world *world, pipit_entry *entry,
                                               pipit_placement placement) {
  if (!entry->spot) world->spots.items[entry->spot = world->spots.count++] = (pipit_spot){0};
  world->spots.items[entry->spot].placement = placement;
  return &world->spots.items[entry->spot];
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

/* What a pass over the awake nodes reads, copied so that it can stay in registers. */
typedef struct {
  const pipit_ranked *nodes;
  uint32_t count;
  pipit_fields *const *fields;
  const pipit_entry *entries;
} pipit_walk;

/* The roster must be tidy. */
static inline pipit_walk pipit_walk_of(const pipit_world *world) {
  const pipit_ranking *const awake = &world->rosters[PIPIT_AWAKE].list;
  return (pipit_walk){awake->items, awake->count, world->fields.items, world->entries.items};
}

/* The fields of the node at INDEX.  Starts to fetch what WALK will soon need.  Unless this is
   inlined, GCC drops the hints as having no effect. */
__attribute__((always_inline)) static inline pipit_fields *pipit_walk_to(pipit_walk walk,
                                                                         uint32_t index) {
  pipit_fields *const fields = walk.fields[walk.nodes[index].id];
  if (index + 64 >= walk.count) return fields;
  __builtin_prefetch(walk.fields[walk.nodes[index + 64].id]);
  if (fields->simple) return fields;
  const char *const look = (const char *)walk.entries[walk.nodes[index + 12].id].look;
  __builtin_prefetch(&walk.entries[walk.nodes[index + 24].id]);
  __builtin_prefetch(&walk.entries[walk.nodes[index + 24].id].draws);
  __builtin_prefetch(look);
  __builtin_prefetch(look + sizeof(pipit_look) - 1);
  return fields;
}

bool pipit_entry_has_parallax(const pipit_entry *entry);

/* Gives ENTRY a context of its own in its SPOT, and adjusts the placement there. */
void pipit_open_context(pipit_world *world, const pipit_entry *entry, pipit_spot *spot);

/* Sorts the shown figures, which are in tree order, by y where that is asked for, and finds their
   settings. */
void pipit_apply_contexts(pipit_world *world, const pipit_gfx *gfx);

/* ENTRY, standing at POSE, composed with its parent's placement. */
static inline pipit_placement pipit_entry_place(pipit_world *world, pipit_entry *entry,
                                                pipit_pose pose) {
  const pipit_fields *const fields = entry->fields;
  const pipit_look *const look = entry->look;
  const pipit_placement *const above = &pipit_spot_of(world, entry->parent)->placement;
  pipit_placement placement = {.transform = pipit_affine_from_pose(pose),
                               .color = above->color,
                               .z = above->z + (float)look->z,
                               .context = above->context,
                               .visible = above->visible && !(fields->flags & PIPIT_NODE_HIDDEN),
                               .pinned = above->pinned || fields->flags & PIPIT_NODE_PINNED};
  if (!(fields->flags & PIPIT_NODE_PINNED))
    placement.transform = pipit_affine_multiply(above->transform, placement.transform);
  if (look->tint != UINT32_MAX)
    placement.color = pipit_color_multiply(placement.color, pipit_color_unpack(look->tint));
  placement.color.alpha *= pipit_saturate((float)look->alpha);
  if (!(look->shader.id | entry->layer | entry->unlit | above->sorts |
        (fields->flags & PIPIT_NODE_PINNED)))
    return placement;
  pipit_spot *const spot = pipit_keep_placement(world, entry, placement);
  pipit_open_context(world, entry, spot);
  return spot->placement;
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

static inline pipit_pen pipit_pen_of(const pipit_gfx *gfx, const pipit_fields *fields,
                                     const pipit_placement *placement) {
  return (pipit_pen){pipit_placement_to_pixels(placement, gfx), placement->color,
                     fields->blend % PIPIT_BLEND_MODES};
}

/* True if ENTRY has hooks that may draw anywhere, and not just within its look's source. */
static inline bool pipit_entry_roams(const pipit_entry *entry) {
  return entry->draws &&
         (entry->draws & PIPIT_HOOK_DRAW || !(entry->fields->flags & PIPIT_NODE_BOUNDED));
}
