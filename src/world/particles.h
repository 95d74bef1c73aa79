/* particles.h: swarms of short-lived quads.

   Scheme owns both a swarm and its recipe, and may put any bits in them, so they hold only numbers,
   and a count is checked before it is used. */
#pragma once

#include "gfx/gfx.h"

#define PIPIT_MAX_PARTICLE_KEYS 8

typedef struct {
  float low, high;
} pipit_range;

/* Evenly spaced over a particle's life. */
typedef struct {
  float count;
  float values[PIPIT_MAX_PARTICLE_KEYS][4];
} pipit_keys;

/* All floats, in this order, so that Scheme can fill it as a vector. */
typedef struct {
  float rate;
  pipit_range lifetime, speed, direction, tilt, spin, size;
  pipit_point gravity;
  float drag;
  pipit_rect area;
  float round;   /* Particles start in the ellipse within the area. */
  float local;   /* They move with the emitter. */
  float aligned; /* They point where they go. */
  pipit_rect source;
  pipit_keys growth, colors;
} pipit_recipe;

typedef struct {
  float x, y, velocity_x, velocity_y;
  float age, ageing; /* From 0 to 1; and how much of that passes in a second. */
  float rotation, spin, size;
} pipit_particle;

typedef struct {
  uint64_t random;
  uint32_t count;
  uint32_t placed;  /* Nonzero once LAST is known. */
  float owed;       /* The part of a particle that is yet to be emitted. */
  pipit_point last; /* Where the emitter was a tick ago. */
  pipit_particle particles[];
} pipit_swarm;

/* Adds COUNT particles to SWARM, which has room for CAPACITY.  EMITTER leads to the world. */
void pipit_swarm_burst(pipit_swarm *swarm, uint32_t capacity, const pipit_recipe *recipe,
                       pipit_affine emitter, uint32_t count);

/* Moves SWARM on by DT seconds, and if EMITTING, adds to it along the way that EMITTER has come. */
void pipit_swarm_step(pipit_swarm *swarm, uint32_t capacity, const pipit_recipe *recipe,
                      pipit_affine emitter, float dt, bool emitting);

/* Draws SWARM as it was AGO seconds before its last step ended.  TEXTURE may be null. */
void pipit_swarm_draw(const pipit_swarm *swarm, uint32_t capacity, const pipit_recipe *recipe,
                      pipit_gfx *gfx, const pipit_texture_data *texture, float ago);
