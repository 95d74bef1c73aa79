#include "gfx/ring.h"

#include <glad/gl.h>
#include <stdbool.h>
#include <string.h>

void pipit_ring_release(pipit_ring *ring) {
  for (int i = 0; i < PIPIT_RING_SEGMENTS; i++) glDeleteSync(ring->fences[i]);
  glDeleteBuffers(PIPIT_RING_SEGMENTS, ring->buffers);
}

static bool is_free(const pipit_ring *ring, uint32_t segment) {
  return !ring->fences[segment] ||
         glClientWaitSync(ring->fences[segment], 0, 0) != GL_TIMEOUT_EXPIRED;
}

/* The first that is free, once there is one. */
static uint32_t await_segment(const pipit_ring *ring) {
  for (uint32_t segment = 0; segment < PIPIT_RING_SEGMENTS; segment++)
    if (is_free(ring, segment)) return segment;
  const uint32_t next = (ring->segment + 1) % PIPIT_RING_SEGMENTS;
  glClientWaitSync(ring->fences[next], GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
  return next;
}

static void leave_segment(pipit_ring *ring) {
  ring->fences[ring->segment] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  ring->segment = await_segment(ring);
  ring->used = 0;
  glDeleteSync(ring->fences[ring->segment]);
  ring->fences[ring->segment] = NULL;
}

void pipit_ring_reserve(pipit_ring *ring, size_t size) {
  if (ring->used + size > PIPIT_SEGMENT_BYTES) leave_segment(ring);
  GLuint *const buffer = &ring->buffers[ring->segment];
  const bool fresh = !*buffer;
  if (fresh) glGenBuffers(1, buffer);
  glBindBuffer(GL_ARRAY_BUFFER, *buffer);
  if (fresh) glBufferData(GL_ARRAY_BUFFER, PIPIT_SEGMENT_BYTES, NULL, GL_STREAM_DRAW);
}

size_t pipit_ring_write(pipit_ring *ring, const void *data, size_t size) {
  const size_t offset = ring->used;
  ring->used += (uint32_t)size;
  ring->bytes_sent += size;
  void *const memory = glMapBufferRange(GL_ARRAY_BUFFER, (GLintptr)offset, (GLsizeiptr)size,
                                        GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
  if (memory) {
    memcpy(memory, data, size);
    glUnmapBuffer(GL_ARRAY_BUFFER);
  }
  return offset;
}
