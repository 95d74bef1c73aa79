/* particles.c: swarms, for Scheme.  A swarm and its recipe are bytevectors. */
#include "world/particles.h"
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "bind/world.h"

#define MOST_PARTICLES (1 << 22)

typedef struct {
  pipit_swarm *swarm;
  uint32_t capacity;
} bound_swarm;

static bound_swarm to_swarm(SCM bytes) {
  const size_t length = scm_c_bytevector_length(bytes);
  if (length < sizeof(pipit_swarm)) pipit_raise("not a swarm");
  const size_t capacity = (length - sizeof(pipit_swarm)) / sizeof(pipit_particle);
  return (bound_swarm){pipit_to_struct(bytes, length),
                       (uint32_t)(capacity < MOST_PARTICLES ? capacity : MOST_PARTICLES)};
}

static pipit_recipe to_recipe(SCM bytes) {
  pipit_recipe recipe;
  memcpy(&recipe, pipit_to_bytes(bytes, sizeof recipe), sizeof recipe);
  return recipe;
}

PRIMITIVE(make_swarm, "%make-swarm", 2, (SCM capacity, SCM seed_or_swarm),
          "Return a swarm with room for CAPACITY: empty, from a seed, or a copy of another.") {
  const size_t size = sizeof(pipit_swarm) +
                      scm_to_unsigned_integer(capacity, 0, MOST_PARTICLES) * sizeof(pipit_particle);
  const SCM bytes = scm_make_bytevector(scm_from_size_t(size), SCM_INUM0);
  const bound_swarm made = to_swarm(bytes);
  if (scm_is_bytevector(seed_or_swarm)) {
    const size_t length = SCM_BYTEVECTOR_LENGTH(seed_or_swarm);
    memcpy(made.swarm, SCM_BYTEVECTOR_CONTENTS(seed_or_swarm), length < size ? length : size);
    if (made.swarm->count > made.capacity) made.swarm->count = made.capacity;
  } else {
    made.swarm->random = scm_to_uint64(seed_or_swarm) * 0x9E3779B97F4A7C15U;
  }
  return bytes;
}

PRIMITIVE(swarm_count, "%swarm-count", 1, (SCM swarm), "Return how many particles SWARM has.") {
  return scm_from_uint32(to_swarm(swarm).swarm->count);
}

PRIMITIVE(step_swarm, "%step-swarm!", 6,
          (SCM swarm, SCM recipe, SCM world, SCM node, SCM emitting, SCM burst),
          "Move SWARM on by a tick, and add BURST particles.  NODE of WORLD is its emitter.") {
  const bound_swarm bound = to_swarm(swarm);
  const pipit_recipe how = to_recipe(recipe);
  const uint32_t count = scm_to_uint32(burst);
  const float dt = 1.0F / PIPIT_TICKS_PER_SECOND;
  bool jumped = false;
  const pipit_affine emitter =
      pipit_world_foresee(pipit_to_world(world), scm_to_uint32(node), dt, &jumped);
  if (jumped) bound.swarm->placed = false;
  pipit_swarm_step(bound.swarm, bound.capacity, &how, emitter, dt, scm_is_true(emitting));
  pipit_swarm_burst(bound.swarm, bound.capacity, &how, emitter, count);
  scm_remember_upto_here_1(swarm);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(draw_swarm, "%draw-swarm!", 4, (SCM swarm, SCM recipe, SCM texture, SCM moving),
          "Draw SWARM with TEXTURE, which may be 0; between its last two ticks if it is MOVING.") {
  const bound_swarm bound = to_swarm(swarm);
  const pipit_recipe how = to_recipe(recipe);
  const pipit_texture handle = {scm_to_uint32(texture)};
  pipit_gfx *const gfx = pipit_runtime_gfx();
  const double ticks_ago = scm_is_true(moving) ? 1 - pipit_runtime_get()->clock.fraction : 0;
  pipit_swarm_draw(bound.swarm, bound.capacity, &how, gfx,
                   pipit_texture_get(&gfx->textures, handle),
                   (float)(ticks_ago / PIPIT_TICKS_PER_SECOND));
  scm_remember_upto_here_1(swarm);
  return SCM_UNSPECIFIED;
}
