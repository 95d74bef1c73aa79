/* member.h: what a step knows about each body and joint.  Private to this folder. */
#pragma once

#include "collision/collider.h"
#include "physics/dynamics.h"
#include "physics/manifold.h"

/* A tick is solved again if it took a body far from where its contacts were looked for. */
#define PIPIT_MOST_PASSES 3

/* The first mover stands for all that is still. */
#define PIPIT_STILL 0

/* What a member is in this tick. */
typedef struct {
  bool free;         /* It is rigid, not paused, and within the limits. */
  uint32_t mover;    /* Still, unless it is awake. */
  uint32_t last_tie; /* From 1. */
  uint64_t ties;     /* A hash of its joints. */
  pipit_matrix parent;
  double size;                          /* How far its pieces reach from its origin. */
  double sweep;                         /* How far turning may take a point of it. */
  pipit_vec guesses[PIPIT_MOST_PASSES]; /* At its way. */
  uint32_t guess_count;
  pipit_box reach;
  uint32_t pass;            /* The last, from 1, in which its contacts were found. */
  uint32_t taken;           /* A bit for each footing that a spot has taken. */
  pipit_collider_id island; /* Another of the same, or zero. */
  bool restless;            /* Of the one with zero: something on the island is. */
} pipit_role;

typedef struct {
  bool listed;
  pipit_motion *motion; /* If it is rigid. */
  pipit_grip *grip;     /* If it is a joint. */
  const pipit_motion *to;
  union {
    pipit_matter matter;
    pipit_joint joint;
  };
  pipit_role now;
} pipit_member;

/* A joint that has its bodies in this tick.  The first may be "none". */
typedef struct {
  pipit_collider_id joint, ends[2];
  uint32_t earlier[2]; /* The tie of each end before this one, from 1. */
  bool alone;          /* It holds the body above it to the world. */
} pipit_tie;

/* The colliders of a contact.  The second is rigid. */
typedef struct {
  pipit_collider_id a, b;
  pipit_vec way; /* How far B has to come. */
} pipit_pair;

/* Whose an obstacle is. */
typedef struct {
  pipit_collider_id id;
  uint32_t mover;
} pipit_owner;

struct pipit_dynamics {
  pipit_rider rider;
  pipit_space *space;
  pipit_solver *solver;
  const pipit_vec *gravity;
  PIPIT_ARRAY(pipit_member) members; /* By collider. */
  pipit_ranking roll;                /* Of the members, by age. */

  /* The rest is working memory for a tick. */
  pipit_problem problem;
  PIPIT_ARRAY(pipit_outcome) outcomes;
  pipit_collider_ids awake;
  PIPIT_ARRAY(pipit_tie) ties;
  PIPIT_ARRAY(uint32_t) linked;  /* The tie of each link. */
  PIPIT_ARRAY(pipit_pair) pairs; /* Of each contact. */
  PIPIT_ARRAY(pipit_obstacle) obstacles;
  PIPIT_ARRAY(pipit_owner) owners;
  pipit_ranking near, addresses;
};

static inline pipit_member *pipit_member_at(const pipit_dynamics *d, pipit_collider_id id) {
  return &d->members.items[id];
}

static inline pipit_collider *pipit_collider_at(const pipit_dynamics *d, pipit_collider_id id) {
  return &d->space->colliders.items[id];
}

static inline bool pipit_is_free(const pipit_dynamics *d, pipit_collider_id id) {
  return pipit_collider_at(d, id)->rigid && pipit_member_at(d, id)->now.free;
}

/* Mixes the COUNT doubles at NUMBERS into HASH. */
static inline uint64_t pipit_mix(uint64_t hash, const void *numbers, size_t count) {
  for (size_t i = 0; i < count; i++) {
    uint64_t bits = 0;
    memcpy(&bits, (const char *)numbers + i * sizeof bits, sizeof bits);
    hash = (hash ^ bits ^ 0x5bd1e995) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  return hash;
}

#define PIPIT_MIX(hash, object) pipit_mix(hash, &(object), sizeof(object) / 8)

/* rigid.c */

/* Starts the role of a rigid body in this tick. */
void pipit_rigid_survey(pipit_dynamics *d, pipit_collider_id id);

/* Gives a free body a mover, unless it has one; and returns that. */
uint32_t pipit_rigid_wake(pipit_dynamics *d, pipit_collider_id id);

/* Stores a body's outcome in its node and its motion. */
void pipit_rigid_store(pipit_dynamics *d, pipit_collider_id id);

/* contacts.c */

/* The matter of any collider. */
const pipit_matter *pipit_matter_of(const pipit_dynamics *d, pipit_collider_id id);

/* True if the rigid body ID is stopped by OTHER, joints apart. */
bool pipit_rigid_meets(const pipit_dynamics *d, pipit_collider_id id, pipit_collider_id other);

/* How far a collider that is not rigid has turned in this tick. */
double pipit_collider_turn(const pipit_collider *collider);

static inline bool pipit_collider_moves(const pipit_collider *collider) {
  return !pipit_is_zero(collider->travel) || pipit_collider_turn(collider) != 0;
}

/* Adds those contacts of an awake body that PASS has yet to find, and wakes whom they are with. */
void pipit_contacts_find(pipit_dynamics *d, pipit_collider_id id, uint32_t pass);

/* footings.c */

/* Gives the contacts' spots the impulses that they had in the last tick. */
void pipit_footings_recall(pipit_dynamics *d);

void pipit_footings_store(pipit_dynamics *d);

/* joints.c */

void pipit_ties_find(pipit_dynamics *d);

/* Wakes the bodies that ID is tied to. */
void pipit_ties_wake(pipit_dynamics *d, pipit_collider_id id);

/* True if a joint lets the two pass through each other. */
bool pipit_ties_exempt(const pipit_dynamics *d, pipit_collider_id id, pipit_collider_id other);

/* Adds a link for each tie that has an end awake. */
void pipit_links_add(pipit_dynamics *d);

void pipit_links_store(pipit_dynamics *d);

/* sleep.c */

/* True if a free body is asleep, and nothing about it or near it has changed. */
bool pipit_sleeps_on(pipit_dynamics *d, pipit_collider_id id);

/* Puts to sleep each island of bodies that have all been calm for long enough. */
void pipit_lull(pipit_dynamics *d);
