/* batch.h: gathers quads and draws them with one instanced call for each run that shares a
   texture and a blend mode.  A plain rectangle fits into a run of any texture. */
#pragma once

#include "gfx/texture.h"

/* Small enough to stay in the processor's cache until the driver copies it. */
#define PIPIT_BATCH_QUADS 16384
#define PIPIT_BATCH_SEGMENTS 8

typedef enum {
  PIPIT_BLEND_ALPHA,
  PIPIT_BLEND_ADD,
  PIPIT_BLEND_MULTIPLY,
  PIPIT_BLEND_SCREEN,
  PIPIT_BLEND_MODES
} pipit_blend;

typedef struct {
  pipit_affine placement; /* From the unit square to the target's pixels. */
  pipit_rect source;      /* In texels.  With no width, the quad is plain colour. */
  uint8_t color[4];       /* Premultiplied. */
} pipit_quad;

typedef struct {
  uint32_t program, vertex_array, buffer;
  int32_t target_uniform, linear_uniform;
  pipit_size target;
  pipit_texture_data texture; /* Of the waiting quads; its name is zero if none needs one. */
  pipit_blend blend;
  uint64_t draw_calls;
  void *fences[PIPIT_BATCH_SEGMENTS]; /* Each passes when the GPU has read its segment. */
  uint32_t segment, used;             /* Where in the GPU's buffer the next quads go. */
  uint32_t count;
  pipit_quad quads[PIPIT_BATCH_QUADS];
} pipit_batch;

/* BATCH must be zeroed. */
pipit_status pipit_batch_init(pipit_batch *batch);
void pipit_batch_release(pipit_batch *batch);

/* Draws the waiting quads.  Needed before their texture or their target changes. */
void pipit_batch_flush(pipit_batch *batch);

/* Returns room for one more quad.  TEXTURE is null for a plain one. */
static inline pipit_quad *pipit_batch_add(pipit_batch *batch, const pipit_texture_data *texture,
                                          pipit_blend blend) {
  const bool other_texture = texture && texture->gl_name != batch->texture.gl_name;
  if (batch->count == PIPIT_BATCH_QUADS || blend != batch->blend ||
      (other_texture && batch->texture.gl_name))
    pipit_batch_flush(batch);
  if (texture && !batch->texture.gl_name) batch->texture = *texture;
  batch->blend = blend;
  return &batch->quads[batch->count++];
}
