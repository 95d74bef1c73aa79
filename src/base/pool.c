#include "base/pool.h"

#include <stdlib.h>

#define ONE_GENERATION (1U << PIPIT_POOL_INDEX_BITS)

uint32_t pipit_pool_add(pipit_pool *pool, void *object) {
  uint32_t index = pool->slots.count;
  if (pool->vacant.count)
    index = pool->vacant.items[--pool->vacant.count];
  else if (index > PIPIT_POOL_INDEX_MASK)
    return 0;
  else
    PIPIT_PUSH(pool->slots, (pipit_pool_slot){.handle = index});
  pipit_pool_slot *const slot = &pool->slots.items[index];
  slot->object = object;
  slot->handle += ONE_GENERATION;
  return slot->handle;
}

void *pipit_pool_remove(pipit_pool *pool, uint32_t handle) {
  void *const object = pipit_pool_get(pool, handle);
  if (!object) return NULL;
  const uint32_t index = handle & PIPIT_POOL_INDEX_MASK;
  pool->slots.items[index].object = NULL;
  /* A slot on its last generation retires, or an old handle would come back to life. */
  if (handle <= UINT32_MAX - ONE_GENERATION) PIPIT_PUSH(pool->vacant, index);
  return object;
}

void pipit_pool_clear(pipit_pool *pool, void (*destroy)(void *object)) {
  for (uint32_t i = 0; i < pool->slots.count; i++)
    if (pool->slots.items[i].object) destroy(pool->slots.items[i].object);
  free(pool->slots.items);
  free(pool->vacant.items);
  *pool = (pipit_pool){0};
}
