#include "format/arena.h"

#include "base/array.h"

#include <stdlib.h>

/* Under ASan each piece has a block to itself, so that an overrun shows. */
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define BLOCK_BYTES 0
#endif
#endif
#ifndef BLOCK_BYTES
#define BLOCK_BYTES 32768
#endif

struct pipit_arena_block {
  struct pipit_arena_block *older;
  _Alignas(8) char bytes[];
};

void *pipit_arena_allocate(pipit_arena *arena, size_t size) {
  size = (size + 7) & ~(size_t)7;
  if (!arena->newest || size > arena->left) {
    arena->left = size > BLOCK_BYTES ? size : BLOCK_BYTES;
    struct pipit_arena_block *const block = pipit_allocate(sizeof *block + arena->left);
    block->older = arena->newest;
    arena->newest = block;
  }
  arena->total += size;
  arena->left -= size;
  return arena->newest->bytes + arena->left;
}

char *pipit_arena_text(pipit_arena *arena, const char *text, size_t length) {
  char *const copy = pipit_arena_allocate(arena, length + 1);
  if (length) memcpy(copy, text, length);
  return copy;
}

void pipit_arena_free(pipit_arena *arena) {
  while (arena->newest) {
    struct pipit_arena_block *const block = arena->newest;
    arena->newest = block->older;
    free(block);
  }
  *arena = (pipit_arena){0};
}
