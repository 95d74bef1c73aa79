#include "gfx/canvas.h"

#include <glad/gl.h>

pipit_status pipit_canvas_prepare(pipit_textures *textures, pipit_size size, bool linear,
                                  pipit_texture *canvas) {
  pipit_texture_data *data = pipit_pool_get(&textures->pool, canvas->id);
  if (data && data->framebuffer && data->size.width == size.width &&
      data->size.height == size.height)
    return PIPIT_OK;

  while (glGetError() != GL_NO_ERROR) continue;
  const pipit_status status =
      pipit_texture_upload(textures, &(pipit_image){size, NULL}, linear, canvas);
  if (status != PIPIT_OK) return status;
  data = pipit_pool_get(&textures->pool, canvas->id);
  if (!data->framebuffer) glGenFramebuffers(1, &data->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, data->framebuffer);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, data->gl_name, 0);
  if (glGetError() != GL_NO_ERROR ||
      glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    glDeleteFramebuffers(1, &data->framebuffer);
    data->framebuffer = 0;
    return pipit_fail(PIPIT_ERROR_PLATFORM, "the GPU cannot draw a picture of %dx%d", size.width,
                      size.height);
  }
  pipit_canvas_clear(data, (pipit_color){0});
  return PIPIT_OK;
}

void pipit_canvas_clear(const pipit_texture_data *canvas, pipit_color color) {
  const float alpha = color.alpha;
  glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
  glDisable(GL_SCISSOR_TEST);
  glClearColor(color.red * alpha, color.green * alpha, color.blue * alpha, alpha);
  glClear(GL_COLOR_BUFFER_BIT);
}

void pipit_canvas_present(const pipit_texture_data *canvas, pipit_size window,
                          pipit_pixel_rect area) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glDisable(GL_SCISSOR_TEST);
  if (area.width < window.width || area.height < window.height) {
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  const GLint bottom = window.height - area.y - area.height;
  glBlitFramebuffer(0, 0, canvas->size.width, canvas->size.height, area.x, bottom + area.height,
                    area.x + area.width, bottom, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static void unpremultiply(uint8_t *pixels, size_t bytes) {
  for (size_t at = 0; at < bytes; at += 4) {
    const uint32_t alpha = pixels[at + 3];
    for (size_t channel = at; alpha != 255 && channel < at + 3; channel++) {
      const uint32_t value = alpha ? (pixels[channel] * 255 + alpha / 2) / alpha : 0;
      pixels[channel] = (uint8_t)(value < 255 ? value : 255);
    }
  }
}

static void turn_over(uint8_t *pixels, pipit_size size) {
  const size_t stride = (size_t)size.width * 4;
  for (size_t top = 0, bottom = (size_t)size.height - 1; top < bottom; top++, bottom--)
    for (size_t i = 0; i < stride; i++) {
      const uint8_t byte = pixels[top * stride + i];
      pixels[top * stride + i] = pixels[bottom * stride + i];
      pixels[bottom * stride + i] = byte;
    }
}

void pipit_canvas_read(const pipit_texture_data *canvas, uint8_t *pixels) {
  const pipit_size size = canvas->size;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
  glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  if (!canvas->framebuffer) turn_over(pixels, size);
  unpremultiply(pixels, pipit_image_bytes(size));
}
