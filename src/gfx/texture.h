/* texture.h: images on the GPU, with premultiplied alpha.  A handle outlives its texture safely:
   it just stops resolving. */
#pragma once

#include "base/pool.h"
#include "gfx/image.h"

typedef struct {
  uint32_t id; /* Zero is "none". */
} pipit_texture;

typedef struct {
  uint32_t gl_name;
  uint32_t framebuffer; /* Only a canvas has one. */
  pipit_size size;
  float density; /* Texels to a pixel of the game. */
  bool linear;
} pipit_texture_data;

/* A zeroed set is empty. */
typedef struct {
  pipit_pool pool;
  uint32_t resizes; /* Counts changes of size, which move the bounds of sprites. */
} pipit_textures;

/* Uploads IMAGE to *TEXTURE, or to a new texture if that is "none".  LINEAR smooths it when it is
   scaled.  Fails, changing nothing, if IMAGE is larger than the driver allows.  An IMAGE with no
   pixels leaves the contents undefined. */
pipit_status pipit_texture_upload(pipit_textures *textures, const pipit_image *image, bool linear,
                                  pipit_texture *texture);

/* Replaces AREA, which lies within TEXTURE, by PIXELS: premultiplied RGBA, top row first. */
void pipit_texture_write(const pipit_texture_data *texture, pipit_pixel_rect area,
                         const uint8_t *pixels);

void pipit_texture_destroy(pipit_textures *textures, pipit_texture texture);
void pipit_textures_clear(pipit_textures *textures);

/* Null if TEXTURE is stale or "none". */
static inline const pipit_texture_data *pipit_texture_get(const pipit_textures *textures,
                                                          pipit_texture texture) {
  return pipit_pool_get(&textures->pool, texture.id);
}
