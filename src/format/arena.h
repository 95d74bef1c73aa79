/* arena.h: many small pieces of memory that are freed together. */
#pragma once

#include <stddef.h>

/* A zeroed arena is empty. */
typedef struct {
  struct pipit_arena_block *newest;
  size_t left;  /* In the newest block. */
  size_t total; /* The bytes handed out. */
} pipit_arena;

/* Returns SIZE zeroed bytes, aligned for a pointer or a double. */
__attribute__((returns_nonnull)) void *pipit_arena_allocate(pipit_arena *arena, size_t size);

/* Returns a copy of LENGTH bytes of TEXT, with a zero after them. */
__attribute__((returns_nonnull)) char *pipit_arena_text(pipit_arena *arena, const char *text,
                                                        size_t length);

void pipit_arena_free(pipit_arena *arena);
