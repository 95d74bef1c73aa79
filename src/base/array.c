#include "base/array.h"

#include "base/assertion.h"

#include <stdlib.h>

void *pipit_allocate(size_t size) {
  void *const memory = calloc(1, size);
  PIPIT_ASSERT(memory != NULL);
  return memory;
}

void *pipit_grow(void *items, uint32_t *capacity, uint32_t needed, size_t item_size) {
  PIPIT_ASSERT(needed <= UINT32_MAX / 2);
  uint32_t larger = *capacity ? *capacity : 16;
  while (larger < needed) larger *= 2;
  void *const grown = realloc(items, larger * item_size);
  PIPIT_ASSERT(grown != NULL);
  *capacity = larger;
  return grown;
}
