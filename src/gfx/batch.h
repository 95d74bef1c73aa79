/* batch.h: gathers quads and draws them with one instanced call for each run that shares a
   texture, a blend mode and a style.  A plain rectangle fits into a run of any texture. */
#pragma once

#include "gfx/lit.h"
#include "gfx/ring.h"
#include "gfx/style.h"

/* Small enough to stay in the processor's cache until the driver copies it. */
#define PIPIT_BATCH_QUADS 16384

/* From this many on, copies of one quad are worth a draw call of their own. */
#define PIPIT_MANY_COPIES 1024

typedef enum {
  PIPIT_BLEND_ALPHA,
  PIPIT_BLEND_ADD,
  PIPIT_BLEND_MULTIPLY,
  PIPIT_BLEND_SCREEN,
  PIPIT_BLEND_MODES
} pipit_blend;

/* A colour as a quad has it: premultiplied. */
typedef struct {
  uint8_t red, green, blue, alpha;
} pipit_ink;

/* Tints come from bytes, so only alpha can be out of range. */
static inline pipit_ink pipit_ink_of(pipit_color color) {
  const float alpha = pipit_saturate(color.alpha) * 255;
  return (pipit_ink){(uint8_t)(color.red * alpha + 0.5F), (uint8_t)(color.green * alpha + 0.5F),
                     (uint8_t)(color.blue * alpha + 0.5F), (uint8_t)(alpha + 0.5F)};
}

typedef struct {
  pipit_affine placement; /* From the unit square to the target's pixels. */
  pipit_rect source; /* In texels.  With no width the quad is plain; see also pipit_box_source. */
  pipit_ink color;
} pipit_quad;

/* The source of a quad that is a smooth box, one pixel smaller all round.  Lengths are in pixels;
   with no STROKE it is filled.  Only the general program draws it. */
static inline pipit_rect pipit_box_source(float radius, float stroke, bool crisp) {
  return (pipit_rect){radius, stroke, -1, crisp};
}

typedef struct {
  const pipit_textures *textures;
  const pipit_shaders *shaders;
  pipit_program sprites[PIPIT_LIGHTINGS];
  pipit_program general[PIPIT_LIGHTINGS]; /* These are slower. */
  pipit_light_map light;
  uint32_t vertex_array, corners;
  pipit_ring ring;
  uint32_t screen_framebuffer; /* Where a target with no texture is: zero, or a host's. */

  pipit_style style; /* This and the following are those of the waiting quads. */
  pipit_gradient gradient;
  pipit_texture_data texture; /* Its name is zero if none needs one. */
  pipit_blend blend;
  bool has_boxes;

  uint64_t draw_calls;
  uint32_t count;
  pipit_quad quads[PIPIT_BATCH_QUADS];
} pipit_batch;

/* BATCH must be zeroed. */
pipit_status pipit_batch_init(pipit_batch *batch, const pipit_textures *textures,
                              const pipit_shaders *shaders);
void pipit_batch_release(pipit_batch *batch);

/* Draws the waiting quads.  Needed before a texture or a shader that they use is changed. */
void pipit_batch_flush(pipit_batch *batch);

/* These apply to the quads that are added from now on.  GRADIENT may be null; its space is in
   pixels. */
void pipit_batch_set_style(pipit_batch *batch, const pipit_style *style);
void pipit_batch_set_gradient(pipit_batch *batch, const pipit_gradient *gradient);

void pipit_batch_add_all(pipit_batch *batch, const pipit_texture_data *texture, pipit_blend blend,
                         const pipit_quad *quads, uint32_t count);

/* Draws PATTERN at each of COUNT ORIGINS in place of its own, and sends the GPU only those. */
void pipit_batch_draw_copies(pipit_batch *batch, const pipit_texture_data *texture,
                             pipit_blend blend, const pipit_quad *pattern,
                             const pipit_point *origins, uint32_t count);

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
