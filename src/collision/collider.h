/* collider.h: what a space knows about each collider.  Private to this folder and physics. */
#pragma once

#include "collision/space.h"
#include "world/grid.h"

#define PIPIT_SCREEN_UP ((pipit_vec){0, -1})

/* A rigid body, which is never quite still, touches what is this near. */
#define PIPIT_GRAZE 0.25

/* Where a node is at the end of the tick. */
typedef struct {
  pipit_matrix matrix;
  pipit_vec drift; /* How far velocities have brought it in this tick. */
  bool jumped;     /* It, or a node above it, has been teleported. */
  bool borne;      /* A body is above it. */
} pipit_frame;

typedef struct {
  pipit_hit hit;
  uint64_t lost; /* The first tick without it; or zero, if it is still there. */
} pipit_support;

/* What only a body has. */
typedef struct {
  pipit_support sides[PIPIT_SIDES];
  pipit_matrix floor_was, parent_was; /* When it last moved. */
  PIPIT_ARRAY(pipit_vec) bends;       /* Of its way in this tick, from the start; the end too. */
  pipit_collider_ids bumped;          /* In this tick. */
  bool stirred;                       /* A solid near it has changed. */
  bool drops, crushed;
} pipit_body;

typedef struct {
  uint32_t serial; /* Rises with each new collider; zero while this is vacant. */
  pipit_node node;
  uint64_t examined; /* The last tick in which all its touches were brought up to date. */
  pipit_box box;     /* Empty while it is nowhere. */
  pipit_box reach;   /* Holds all its way in this tick, and whatever it touches meets this. */
  pipit_vec travel;  /* In this tick. */
  pipit_traits traits;
  bool changed; /* It is listed for the next step. */
  bool halted, jumped, borne;
  bool physical, rigid; /* The rider knows it, and moves it; until it is described again. */

  pipit_matrix matrix;
  pipit_vec settled;                 /* Where its origin was after the last step, */
  pipit_vec settled_across;          /* and its x axis. */
  pipit_pieces own, picture, pieces; /* The last are in the world. */
  pipit_rect picture_rect;
  pipit_terrain *terrain;
  pipit_body *body;
  pipit_collider_ids feels, felt_by; /* The touches that have been reported. */
} pipit_collider;

/* What moves the rigid bodies, after the solid bodies have moved and before the others. */
typedef struct pipit_rider {
  void (*step)(struct pipit_rider *rider, double dt);
  void (*destroy)(struct pipit_rider *rider);
} pipit_rider;

struct pipit_space {
  pipit_world *world;
  pipit_rider *rider;
  const pipit_textures *textures;
  uint32_t texture_resizes;
  PIPIT_ARRAY(pipit_collider) colliders; /* By id. */
  pipit_collider_ids by_node, vacant, changed;
  /* Apart, so that a body's casts look through no areas, and a deaf area through no other. */
  pipit_grid solids, hearing, deaf;
  uint32_t serial, listeners;
  uint64_t tick;
  pipit_effort effort;

  pipit_touches news, report;
  pipit_ranking news_order;
  /* Working memory: for one search, for a loop that searches, and for a loop around that. */
  pipit_ranking found, near, listed, scratch;
};

/* Something that is moved against colliders. */
typedef struct {
  const pipit_pieces *pieces;
  pipit_box box;
  pipit_filter filter;
  pipit_node body;          /* If given, only solids count, and not those below this node. */
  pipit_collider_id spared; /* Does not count either. */
  pipit_vec up;             /* One-way parts count only where they face this way, */
  double flatness;          /* by at least this cosine. */
  bool cornered;            /* It may not go deeper into what it is in. */
} pipit_probe;

static inline pipit_collider *pipit_collider_get(const pipit_space *space, pipit_collider_id id) {
  return id < space->colliders.count && space->colliders.items[id].serial
             ? &space->colliders.items[id]
             : NULL;
}

static inline pipit_collider_id pipit_collider_of(const pipit_space *space, pipit_node node) {
  return node < space->by_node.count ? space->by_node.items[node] : 0;
}

static inline pipit_grid *pipit_grid_of(pipit_space *space, const pipit_collider *collider) {
  if (collider->traits.solid) return &space->solids;
  return collider->traits.listens ? &space->hearing : &space->deaf;
}

/* True if it may stop some kind of body. */
static inline bool pipit_collider_is_hard(const pipit_collider *collider) {
  return collider->traits.solid || collider->rigid;
}

static inline bool pipit_ids_hold(const pipit_collider_ids *ids, pipit_collider_id id) {
  for (uint32_t i = 0; i < ids->count; i++)
    if (ids->items[i] == id) return true;
  return false;
}

/* place.c */

/* NODE's frame after DT seconds of velocity, given that of its parent, or finding that first. */
pipit_frame pipit_frame_below(const pipit_space *space, const pipit_frame *above, pipit_node node,
                              double dt);
pipit_frame pipit_frame_of(const pipit_space *space, pipit_node node, double dt);

void pipit_collider_mark(pipit_space *space, pipit_collider_id id);

/* Puts a collider at FRAME.  Unless FORCED, does nothing if it is there already. */
void pipit_collider_place(pipit_space *space, pipit_collider_id id, const pipit_frame *frame,
                          bool forced);

/* The same, for where its node is between ticks. */
void pipit_collider_refresh(pipit_space *space, pipit_collider_id id, bool forced);

/* Has the next step look at the bodies in AREA, or at ALL that is there. */
void pipit_space_stir(pipit_space *space, pipit_box area, bool all);

/* search.c */

/* Replaces the contents of LIST by the solids whose reach meets AREA, and if ALL the others. */
void pipit_space_near(pipit_space *space, pipit_box area, bool all, pipit_ranking *list);

/* The same, for the solids and those that listen. */
void pipit_space_in_earshot(pipit_space *space, pipit_box area, pipit_ranking *list);

void pipit_sort_by_age(pipit_space *space, pipit_ranking *list);

void pipit_collider_visit(const pipit_collider *collider, pipit_box area, pipit_part_visitor *visit,
                          void *context);

bool pipit_probe_notices(const pipit_space *space, const pipit_probe *probe, pipit_collider_id id);

/* These move PROBE by AT, and then on by MOTION.  The first replaces *BEST by an earlier hit. */
void pipit_probe_cast_at(pipit_space *space, const pipit_probe *probe, pipit_vec at,
                         pipit_vec motion, pipit_collider_id id, pipit_hit *best);
bool pipit_probe_cast(pipit_space *space, const pipit_probe *probe, pipit_vec at, pipit_vec motion,
                      pipit_hit *out);

/* True if PIECES, moved by AT, are less than MARGIN from OTHER.  With a margin of PIPIT_REACH, a
   one-way part does not count. */
bool pipit_pieces_meet(pipit_space *space, const pipit_pieces *pieces, pipit_vec at,
                       const pipit_collider *other, double margin);

/* escape.c */

/* Stores the shortest move that takes PROBE, at AT, out of all solids and through no other.
   Returns false if there is none within its own size. */
bool pipit_probe_escape(pipit_space *space, const pipit_probe *probe, pipit_vec at, pipit_vec *out);

/* body.c */

void pipit_body_move(pipit_space *space, pipit_collider_id id, double dt);

/* touch.c */

/* Brings the touches of a collider up to date, both ways round. */
void pipit_collider_examine(pipit_space *space, pipit_collider_id id);

/* Ends them all. */
void pipit_collider_part(pipit_space *space, pipit_collider_id id);
