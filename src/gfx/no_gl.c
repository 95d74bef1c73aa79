#include "gfx/no_gl.h"

#include "base/array.h"
#include "gfx/image.h"

#include <glad/gl.h>
#include <string.h>

/* These two stand for functions of any parameters, as the caller clears those away. */
static uintptr_t zero(void) { return 0; }
static uintptr_t one(void) { return 1; }

static const char *version(void) { return "3.3 (no graphics)"; }
static GLenum complete(void) { return GL_FRAMEBUFFER_COMPLETE; }

static void generate(GLsizei count, GLuint *names) {
  for (GLsizei i = 0; i < count; i++) names[i] = 1;
}

static void get_integer(GLenum name, GLint *out) {
  *out = name == GL_MAX_TEXTURE_SIZE ? PIPIT_MAX_IMAGE_SIDE : 1;
}

static void get_status(GLuint object, GLenum name, GLint *out) {
  (void)object;
  *out = name == GL_COMPILE_STATUS || name == GL_LINK_STATUS;
}

static void read_pixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                        void *out) {
  (void)x, (void)y, (void)format, (void)type;
  memset(out, 0, pipit_image_bytes((pipit_size){width, height}));
}

void *pipit_no_gl_function(const char *name) {
  static const struct {
    const char *name;
    void *function;
  } answers[] = {{"glCheckFramebufferStatus", complete},
                 {"glCreateProgram", one},
                 {"glCreateShader", one},
                 {"glGenFramebuffers", generate},
                 {"glGenTextures", generate},
                 {"glGetIntegerv", get_integer},
                 {"glGetProgramiv", get_status},
                 {"glGetShaderiv", get_status},
                 {"glGetString", version},
                 {"glGetStringi", version},
                 {"glReadPixels", read_pixels}};
  for (size_t i = 0; i < PIPIT_COUNT_OF(answers); i++)
    if (strcmp(name, answers[i].name) == 0) return answers[i].function;
  return zero;
}
