/* ring.h: the GPU's buffers for what is drawn only once.

   Each such segment is allocated once: asking for a fresh one each time costs some drivers more, in
   page faults, than all the rest of the frame.  It is written again as soon as the GPU has read it,
   so only as many are ever made as the GPU lags behind. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define PIPIT_RING_SEGMENTS 8
#define PIPIT_SEGMENT_BYTES (768U << 10)

/* A zeroed ring is ready. */
typedef struct {
  uint32_t buffers[PIPIT_RING_SEGMENTS];
  void *fences[PIPIT_RING_SEGMENTS]; /* Each passes when the GPU has read its segment. */
  uint32_t segment, used;            /* Where the next bytes go. */
  uint64_t bytes_sent;
} pipit_ring;

void pipit_ring_release(pipit_ring *ring);

/* Makes room for all the SIZE bytes of one draw call, at most a segment's, and binds its buffer. */
void pipit_ring_reserve(pipit_ring *ring, size_t size);

/* Copies DATA into that room, and returns its offset in the buffer. */
size_t pipit_ring_write(pipit_ring *ring, const void *data, size_t size);
