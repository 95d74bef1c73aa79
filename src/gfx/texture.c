#include "gfx/texture.h"

#include <glad/gl.h>
#include <stdlib.h>

#define PAGE_SIDE 1024 /* The least that OpenGL 3.3 allows as a limit. */
#define LARGEST_TENANT 256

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

static void allocate(pipit_texture_data *data, pipit_size size, bool linear,
                     const uint8_t *pixels) {
  data->size = size;
  if (data->density == 0) data->density = 1;
  data->linear = linear;
  glBindTexture(GL_TEXTURE_2D, data->gl_name);
  /* A blank one may become a canvas, which is quickest with its bytes in the order of a window's.
   */
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, size.width, size.height, 0, pixels ? GL_RGBA : GL_BGRA,
               GL_UNSIGNED_BYTE, pixels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, linear ? GL_LINEAR : GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, linear ? GL_LINEAR : GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

/* Room on a page is never used again, but a page goes with its last tenant. */
static void leave_page(pipit_textures *textures, pipit_texture_data *data) {
  pipit_texture_data *const page = pipit_pool_get(&textures->pool, data->page.id);
  if (page && --page->tenants == 0) destroy_data(pipit_pool_remove(&textures->pool, data->page.id));
  data->page = (pipit_texture){0};
}

static void join_page(pipit_textures *textures, pipit_texture_data *data) {
  const pipit_size size = data->size;
  pipit_shelf *const shelf = &textures->shelves[data->linear];
  if (size.width > LARGEST_TENANT || size.height > LARGEST_TENANT) return;
  if (shelf->x + size.width > PAGE_SIDE)
    *shelf = (pipit_shelf){shelf->page, 0, shelf->y + shelf->row_height, 0};
  pipit_texture_data *page = pipit_pool_get(&textures->pool, shelf->page.id);
  if (!page || shelf->y + size.height > PAGE_SIDE) {
    *shelf = (pipit_shelf){0};
    if (!(page = find_or_create(textures, &shelf->page))) return;
    allocate(page, (pipit_size){PAGE_SIDE, PAGE_SIDE}, data->linear, NULL);
  }
  page->tenants++;
  data->page = shelf->page;
  data->place = (pipit_point){(float)shelf->x, (float)shelf->y};
  shelf->x += size.width;
  if (size.height > shelf->row_height) shelf->row_height = size.height;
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

  const bool resized = data->size.width != size.width || data->size.height != size.height;
  /* The only canvases that change size are the engine's own, which no sprite shows. */
  if (resized && data->size.width && !data->framebuffer) textures->resizes++;
  if (resized || linear != data->linear || !pixels) leave_page(textures, data);
  allocate(data, size, linear, pixels);
  if (pixels && !data->page.id && !data->normals.id) join_page(textures, data);
  const pipit_texture_data *const page = pipit_texture_get(textures, data->page);
  if (page)
    pipit_texture_write(
        page,
        (pipit_pixel_rect){(int32_t)data->place.x, (int32_t)data->place.y, size.width, size.height},
        pixels);
  free(pixels);
  return PIPIT_OK;
}

void pipit_texture_write(const pipit_texture_data *texture, pipit_pixel_rect area,
                         const uint8_t *pixels) {
  glBindTexture(GL_TEXTURE_2D, texture->gl_name);
  glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height, GL_RGBA,
                  GL_UNSIGNED_BYTE, pixels);
}

void pipit_texture_set_normals(pipit_textures *textures, pipit_texture texture,
                               pipit_texture normals) {
  pipit_texture_data *const data = pipit_pool_get(&textures->pool, texture.id);
  if (!data || data->normals.id == normals.id) return;
  data->normals = normals;
  leave_page(textures, data);
  textures->resizes++; /* For whoever remembers where it was. */
}

void pipit_texture_destroy(pipit_textures *textures, pipit_texture texture) {
  pipit_texture_data *const data = pipit_pool_remove(&textures->pool, texture.id);
  if (data) leave_page(textures, data);
  destroy_data(data);
}

void pipit_textures_clear(pipit_textures *textures) {
  pipit_pool_clear(&textures->pool, destroy_data);
  *textures = (pipit_textures){0};
}
