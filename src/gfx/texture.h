/* texture.h: images on the GPU, with premultiplied alpha.  A handle outlives its texture safely:
   it just stops resolving.

   A small image is also copied to a page that it shares with others, so that sprites of different
   images can be one draw call. */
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
  pipit_texture page; /* "None" if it is on none. */
  pipit_point place;
  uint32_t tenants;      /* Of a page. */
  pipit_texture normals; /* Its normal map, if it has one. */
} pipit_texture_data;

/* The page that is being filled, row by row. */
typedef struct {
  pipit_texture page;
  int32_t x, y, row_height;
} pipit_shelf;

/* A zeroed set is empty. */
typedef struct {
  pipit_pool pool;
  pipit_shelf shelves[2]; /* For the nearest filter and the linear one. */
  uint32_t resizes;       /* Counts changes of size, which move the bounds of sprites. */
} pipit_textures;

/* Uploads IMAGE to *TEXTURE, or to a new texture if that is "none".  LINEAR smooths it when it is
   scaled.  Fails, changing nothing, if IMAGE is larger than the driver allows.  An IMAGE with no
   pixels leaves the contents undefined. */
pipit_status pipit_texture_upload(pipit_textures *textures, const pipit_image *image, bool linear,
                                  pipit_texture *texture);

/* Replaces AREA of TEXTURE, which was made with no pixels, by PIXELS: premultiplied RGBA, top row
 * first. */
void pipit_texture_write(const pipit_texture_data *texture, pipit_pixel_rect area,
                         const uint8_t *pixels);

/* Gives TEXTURE the normal map NORMALS, of the same size, or "none".  It then shares no page. */
void pipit_texture_set_normals(pipit_textures *textures, pipit_texture texture,
                               pipit_texture normals);

void pipit_texture_destroy(pipit_textures *textures, pipit_texture texture);
void pipit_textures_clear(pipit_textures *textures);

/* Null if TEXTURE is stale or "none". */
static inline const pipit_texture_data *pipit_texture_get(const pipit_textures *textures,
                                                          pipit_texture texture) {
  return pipit_pool_get(&textures->pool, texture.id);
}

/* Returns the page to draw *SOURCE of TEXTURE from, and moves *SOURCE there.  Returns "none" if it
   is on no page, or *SOURCE reaches past its edge. */
static inline pipit_texture pipit_texture_on_page(const pipit_texture_data *texture,
                                                  pipit_rect *source) {
  if (!(texture->page.id && source->x >= 0 && source->y >= 0 && source->width >= 1 &&
        source->height >= 1 && source->x + source->width <= (float)texture->size.width &&
        source->y + source->height <= (float)texture->size.height))
    return (pipit_texture){0};
  source->x += texture->place.x;
  source->y += texture->place.y;
  return texture->page;
}
