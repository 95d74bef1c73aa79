/* pool.h: generational handles.  A handle is never zero and never issued twice by one pool, so
   once its object is removed it resolves to null for good. */
#pragma once

#include "base/array.h"

#include <stdint.h>

#define PIPIT_POOL_INDEX_BITS 20
#define PIPIT_POOL_INDEX_MASK ((1U << PIPIT_POOL_INDEX_BITS) - 1)

typedef struct {
  void *object; /* Null while the slot is vacant. */
  uint32_t handle;
} pipit_pool_slot;

/* A zeroed pool is empty. */
typedef struct {
  PIPIT_ARRAY(pipit_pool_slot) slots;
  PIPIT_ARRAY(uint32_t) vacant;
} pipit_pool;

/* Returns a handle to OBJECT, or zero if the pool is full. */
uint32_t pipit_pool_add(pipit_pool *pool, void *object);

/* Forgets HANDLE and returns its object, or null if it is stale. */
void *pipit_pool_remove(pipit_pool *pool, uint32_t handle);

/* Calls DESTROY on each object, and leaves the pool as new. */
void pipit_pool_clear(pipit_pool *pool, void (*destroy)(void *object));

static inline void *pipit_pool_get(const pipit_pool *pool, uint32_t handle) {
  const uint32_t index = handle & PIPIT_POOL_INDEX_MASK;
  if (index >= pool->slots.count || pool->slots.items[index].handle != handle) return NULL;
  return pool->slots.items[index].object;
}
