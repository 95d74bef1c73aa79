#include "gfx/canvas.h"

#include <glad/gl.h>

pipit_status pipit_canvas_bind(pipit_canvas *canvas, pipit_size size) {
  if (!canvas->framebuffer) {
    glGenFramebuffers(1, &canvas->framebuffer);
    glGenRenderbuffers(1, &canvas->storage);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, canvas->framebuffer);
  glViewport(0, 0, size.width, size.height);
  if (size.width == canvas->size.width && size.height == canvas->size.height) return PIPIT_OK;

  while (glGetError() != GL_NO_ERROR) continue;
  glBindRenderbuffer(GL_RENDERBUFFER, canvas->storage);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, size.width, size.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, canvas->storage);
  if (glGetError() != GL_NO_ERROR ||
      glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    pipit_canvas_release(canvas);
    return pipit_fail(PIPIT_ERROR_PLATFORM, "the GPU cannot draw a picture of %dx%d", size.width,
                      size.height);
  }
  canvas->size = size;
  return PIPIT_OK;
}

void pipit_canvas_present(const pipit_canvas *canvas, pipit_size window, pipit_pixel_rect area) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  glDisable(GL_SCISSOR_TEST);
  if (area.width < window.width || area.height < window.height) {
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  const GLint bottom = window.height - area.y - area.height;
  glBlitFramebuffer(0, 0, canvas->size.width, canvas->size.height, area.x, bottom,
                    area.x + area.width, bottom + area.height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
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

void pipit_canvas_read(const pipit_canvas *canvas, uint8_t *pixels) {
  const pipit_size size = canvas->size;
  const size_t stride = (size_t)size.width * 4;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, canvas->framebuffer);
  glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
  for (size_t top = 0, bottom = (size_t)size.height - 1; top < bottom; top++, bottom--)
    for (size_t i = 0; i < stride; i++) {
      const uint8_t byte = pixels[top * stride + i];
      pixels[top * stride + i] = pixels[bottom * stride + i];
      pixels[bottom * stride + i] = byte;
    }
  unpremultiply(pixels, pipit_image_bytes(size));
}

void pipit_canvas_release(pipit_canvas *canvas) {
  glDeleteFramebuffers(1, &canvas->framebuffer);
  glDeleteRenderbuffers(1, &canvas->storage);
  *canvas = (pipit_canvas){0};
}
