#include "gfx/texture.h"

#include <glad/gl.h>
#include <stdlib.h>

static uint8_t *premultiply(const pipit_image *image) {
  const size_t bytes = pipit_image_bytes(image->size);
  uint8_t *const pixels = malloc(bytes);
  for (size_t at = 0; pixels && at < bytes; at += 4) {
    const uint32_t alpha = pixels[at + 3] = image->pixels[at + 3];
    for (size_t channel = at; channel < at + 3; channel++)
      pixels[channel] = (uint8_t)((image->pixels[channel] * alpha + 127) / 255);
  }
  return pixels;
}

static void destroy_data(void *object) {
  pipit_texture_data *const data = object;
  if (!data) return;
  glDeleteFramebuffers(1, &data->framebuffer);
  glDeleteTextures(1, &data->gl_name);
  free(data);
}

static pipit_texture_data *find_or_create(pipit_textures *textures, pipit_texture *texture) {
  if (texture->id) return pipit_pool_get(&textures->pool, texture->id);
  pipit_texture_data *const data = pipit_allocate(sizeof *data);
  glGenTextures(1, &data->gl_name);
  texture->id = pipit_pool_add(&textures->pool, data);
  if (texture->id) return data;
  destroy_data(data);
  return NULL;
}

pipit_status pipit_texture_upload(pipit_textures *textures, const pipit_image *image, bool linear,
                                  pipit_texture *texture) {
  const pipit_size size = image->size;
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  if (size.width > limit || size.height > limit)
    return pipit_fail(PIPIT_ERROR_PLATFORM, "the image is %dx%d; this GPU allows %d pixels a side",
                      size.width, size.height, limit);
  uint8_t *const pixels = image->pixels ? premultiply(image) : NULL;
  if (image->pixels && !pixels) return pipit_fail(PIPIT_ERROR_PLATFORM, "out of memory");
  pipit_texture_data *const data = find_or_create(textures, texture);
  if (!data) {
    free(pixels);
    return pipit_fail(PIPIT_ERROR_ARGUMENT, texture->id ? "stale texture" : "too many textures");
  }

  /* The only canvases that change size are the engine's own, which no sprite shows. */
  if (data->size.width && !data->framebuffer &&
      (data->size.width != size.width || data->size.height != size.height))
    textures->resizes++;
  data->size = size;
  if (data->density == 0) data->density = 1;
  data->linear = linear;
  glBindTexture(GL_TEXTURE_2D, data->gl_name);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.width, size.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               pixels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, linear ? GL_LINEAR : GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, linear ? GL_LINEAR : GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  free(pixels);
  return PIPIT_OK;
}

void pipit_texture_write(const pipit_texture_data *texture, pipit_pixel_rect area,
                         const uint8_t *pixels) {
  glBindTexture(GL_TEXTURE_2D, texture->gl_name);
  glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height, GL_RGBA,
                  GL_UNSIGNED_BYTE, pixels);
}

void pipit_texture_destroy(pipit_textures *textures, pipit_texture texture) {
  destroy_data(pipit_pool_remove(&textures->pool, texture.id));
}

void pipit_textures_clear(pipit_textures *textures) {
  pipit_pool_clear(&textures->pool, destroy_data);
}
