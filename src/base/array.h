/* array.h: growable arrays, and memory for the engine's own bookkeeping.

   Running out of memory here ends the process.  What a file can make large, such as pixels, is
   allocated with malloc and reported with a status. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A zeroed array is empty.  Free its ITEMS with free. */
#define PIPIT_ARRAY(type)                                                                          \
  struct {                                                                                         \
    type *items; /* NOLINT(bugprone-macro-parentheses) */                                          \
    uint32_t count, capacity;                                                                      \
  }

#define PIPIT_RESERVE(array, needed)                                                               \
  ((needed) > (array).capacity                                                                     \
       ? (void)((array).items =                                                                    \
                    pipit_grow((array).items, &(array).capacity, (needed), sizeof *(array).items)) \
       : (void)0)

#define PIPIT_PUSH(array, ...)                                                                     \
  (PIPIT_RESERVE(array, (array).count + 1), (void)((array).items[(array).count++] = (__VA_ARGS__)))

/* Removes LENGTH items from INDEX on, keeping the order of the rest. */
#define PIPIT_REMOVE(array, index, length)                                                         \
  ((array).count -= (length),                                                                      \
   (void)memmove((array).items + (index), (array).items + (index) + (length),                      \
                 ((array).count - (index)) * sizeof *(array).items))

#define PIPIT_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* Returns SIZE zeroed bytes. */
__attribute__((returns_nonnull)) void *pipit_allocate(size_t size);

/* Returns ITEMS with room for at least NEEDED, and updates *CAPACITY. */
__attribute__((returns_nonnull)) void *pipit_grow(void *items, uint32_t *capacity, uint32_t needed,
                                                  size_t item_size);
