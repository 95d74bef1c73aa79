#include "world/particles.h"

#define PLAIN_SIZE 2

/* From 0 up to 1.  A swarm has its own generator, so that changing an effect changes no game. */
static float chance(pipit_swarm *swarm) {
  swarm->random = swarm->random * 6364136223846793005U + 1442695040888963407U;
  return (float)(swarm->random >> 40) * 0x1p-24F;
}

static float within(pipit_swarm *swarm, pipit_range range) {
  return range.low + (range.high - range.low) * chance(swarm);
}

static pipit_point starting_point(pipit_swarm *swarm, const pipit_recipe *recipe) {
  float across = chance(swarm), down = chance(swarm);
  if (recipe->round != 0) {
    const float radius = sqrtf(across) / 2, angle = down * 2 * (float)M_PI;
    across = 0.5F + radius * cosf(angle);
    down = 0.5F + radius * sinf(angle);
  }
  return (pipit_point){recipe->area.x + recipe->area.width * across,
                       recipe->area.y + recipe->area.height * down};
}

static void move(pipit_particle *particle, pipit_point gravity, float damping, float dt) {
  particle->velocity_x = (particle->velocity_x + gravity.x * dt) * damping;
  particle->velocity_y = (particle->velocity_y + gravity.y * dt) * damping;
  particle->x += particle->velocity_x * dt;
  particle->y += particle->velocity_y * dt;
  particle->rotation += particle->spin * dt;
  particle->age += particle->ageing * dt;
}

/* Each random number is drawn in a statement of its own: C leaves other orders open. */
static pipit_particle spawn(pipit_swarm *swarm, const pipit_recipe *recipe, pipit_affine emitter) {
  const pipit_affine m = recipe->local != 0 ? PIPIT_IDENTITY : emitter;
  const pipit_point start = starting_point(swarm, recipe);
  const pipit_point at = pipit_affine_apply(m, start.x, start.y);
  const float direction = within(swarm, recipe->direction);
  const float speed = within(swarm, recipe->speed);
  const float x = cosf(direction) * speed, y = sinf(direction) * speed;
  pipit_particle born = {
      .x = at.x, .y = at.y, .velocity_x = m.a * x + m.c * y, .velocity_y = m.b * x + m.d * y};
  born.ageing = 1 / pipit_max(within(swarm, recipe->lifetime), 1e-3F);
  born.rotation = within(swarm, recipe->tilt);
  born.spin = within(swarm, recipe->spin);
  born.size = within(swarm, recipe->size) * sqrtf(fabsf(m.a * m.d - m.b * m.c));
  return born;
}

void pipit_swarm_burst(pipit_swarm *swarm, uint32_t capacity, const pipit_recipe *recipe,
                       pipit_affine emitter, uint32_t count) {
  for (; count && swarm->count < capacity; count--)
    swarm->particles[swarm->count++] = spawn(swarm, recipe, emitter);
}

void pipit_swarm_step(pipit_swarm *swarm, uint32_t capacity, const pipit_recipe *recipe,
                      pipit_affine emitter, float dt, bool emitting) {
  const float damping = expf(-recipe->drag * dt);
  const uint32_t count = swarm->count < capacity ? swarm->count : capacity;
  /* The living keep their order, or they would be seen to change places. */
  uint32_t kept = 0;
  for (uint32_t i = 0; i < count; i++) {
    pipit_particle particle = swarm->particles[i];
    move(&particle, recipe->gravity, damping, dt);
    if (particle.age < 1) swarm->particles[kept++] = particle;
  }
  swarm->count = kept;

  const pipit_point now = {emitter.tx, emitter.ty}, then = swarm->placed ? swarm->last : now;
  const float owed = pipit_saturate(swarm->owed) + (emitting ? pipit_max(recipe->rate * dt, 0) : 0);
  const uint32_t due = (uint32_t)pipit_min(owed + 1e-4F, (float)(capacity - kept));
  swarm->owed = owed - floorf(owed + 1e-4F);
  swarm->last = now;
  swarm->placed = true;
  /* Each is born at its own moment of the tick, so a fast emitter leaves no clumps. */
  for (uint32_t i = 1; i <= due && swarm->count < capacity; i++) {
    const float ago = 1 - (float)i / (float)due;
    emitter.tx = now.x + (then.x - now.x) * ago;
    emitter.ty = now.y + (then.y - now.y) * ago;
    pipit_particle born = spawn(swarm, recipe, emitter);
    move(&born, recipe->gravity, 1, dt * ago);
    swarm->particles[swarm->count++] = born;
  }
}

static void look_up(const pipit_keys *keys, float age, float out[4]) {
  const float last = pipit_min(pipit_max(keys->count, 1), PIPIT_MAX_PARTICLE_KEYS) - 1;
  const float place = pipit_saturate(age) * last;
  const int index = (int)pipit_min(place, PIPIT_MAX_PARTICLE_KEYS - 2);
  const float *const from = keys->values[index], *const to = keys->values[index + 1];
  for (int i = 0; i < 4; i++) out[i] = from[i] + (to[i] - from[i]) * (place - (float)index);
}

void pipit_swarm_draw(const pipit_swarm *swarm, uint32_t capacity, const pipit_recipe *recipe,
                      pipit_gfx *gfx, const pipit_texture_data *texture, float ago) {
  pipit_pen base = *pipit_gfx_pen(gfx);
  if (recipe->local == 0) base.transform = gfx->plane;
  pipit_rect source = {0}, rect = {-PLAIN_SIZE / 2.F, -PLAIN_SIZE / 2.F, PLAIN_SIZE, PLAIN_SIZE};
  if (texture)
    rect = pipit_sprite_rect(&(pipit_sprite){.source = recipe->source, .centered = true},
                             texture->size, &source);

  for (uint32_t i = 0; i < swarm->count && i < capacity; i++) {
    const pipit_particle *const it = &swarm->particles[i];
    float growth[4], color[4];
    look_up(&recipe->growth, it->age - it->ageing * ago, growth);
    look_up(&recipe->colors, it->age - it->ageing * ago, color);
    const float heading = recipe->aligned != 0 ? atan2f(it->velocity_y, it->velocity_x) : 0;
    const pipit_pose pose = {it->x - it->velocity_x * ago, it->y - it->velocity_y * ago,
                             heading + it->rotation - it->spin * ago, it->size * growth[0],
                             it->size * growth[1]};
    const pipit_color tint = {pipit_saturate(color[0]), pipit_saturate(color[1]),
                              pipit_saturate(color[2]), color[3]};
    const pipit_pen pen = {pipit_affine_multiply(base.transform, pipit_affine_from_pose(pose)),
                           pipit_color_multiply(base.color, tint), base.blend};
    pipit_quad quad;
    if (pipit_gfx_make_quad(gfx, &pen, rect, source, &quad))
      *pipit_batch_add(&gfx->batch, texture, pen.blend) = quad;
  }
}
