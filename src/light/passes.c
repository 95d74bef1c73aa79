#include "light/passes.h"

#include <glad/gl.h>
#include <stdlib.h>

#define MASK_SIDE 1024 /* At least. */

static const char vertex_source[] =
    "layout(location = 0) in vec4 attributes[4];\n"
    "uniform vec2 size;\n"
    "out vec4 places, more_places;\n"
    "flat out vec4 second, third, fourth;\n"
    "void main() {\n"
    "  gl_Position = vec4(attributes[0].xy / size * 2. - 1., 0, 1);\n"
    "  places = attributes[0];\n"
    "  more_places = second = attributes[1];\n"
    "  third = attributes[2];\n"
    "  fourth = attributes[3];\n"
    "}\n";

/* The texel looks at the light, which it sees as a bar from -1 to 1, and finds how much of that the
   edge hides.  The shares of edges that meet add up exactly, so there are no seams.  Front and back
   edges hide the same light, and so each kind has a channel. */
static const char shadow_source[] =
    "in vec4 places;\n"
    "flat in vec4 second, third;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "  float away = max(length(places.zw), .01);\n"
    "  vec2 ahead = -places.zw / away, from = second.xy - places.zw, to = second.zw - places.zw;\n"
    "  vec2 x = ahead.x * vec2(from.y, to.y) - ahead.y * vec2(from.x, to.x);\n"
    "  vec2 z = ahead.x * vec2(from.x, to.x) + ahead.y * vec2(from.y, to.y);\n"
    "  vec2 between = clamp(z, 1e-4, away);\n"
    "  x += (between - z) * (x.y - x.x) / (z.y == z.x ? 1. : z.y - z.x);\n"
    "  vec2 ends = smoothstep(-1., 1., x * away / (between * third.x));\n"
    "  vec2 edge = to - from;\n"
    "  float inside = length(from - edge * clamp(dot(from, edge) / dot(edge, edge), -1., 0.));\n"
    "  float hidden = 1.01 * max(ends.x - ends.y, 0.);\n"
    "  result = vec4(hidden * third.zw * vec2(1, min(inside * third.y, 1.)), 0, 0);\n"
    "}\n";

static const char light_source[] =
    "uniform sampler2D mask;\n"
    "in vec4 places, more_places;\n"
    "flat in vec4 third, fourth;\n"
    "layout(location = 0) out vec4 planes[PLANES];\n"
    "void main() {\n"
    "  float away = max(length(places.zw), 1e-6);\n"
    "  vec2 hidden = texelFetch(mask, ivec2(more_places.xy), 0).rg * fourth.w;\n"
    "  float cone = smoothstep(0., 1., (places.z / away - fourth.y) * fourth.z);\n"
    "  float near = away < 1. ? pow(1. - away, fourth.x) : 0.;\n"
    "  planes[0] = vec4(third.rgb * near * cone * (1. - max(hidden.r, hidden.g)), 0);\n"
    "#if PLANES > 1\n"
    "  vec3 toward = normalize(vec3(-more_places.zw, third.w));\n"
    "  planes[1] = planes[0] * toward.x;\n"
    "  planes[2] = planes[0] * toward.y;\n"
    "#endif\n"
    "}\n";

static void attach(GLuint program, GLenum kind, const char *source, uint32_t planes) {
  const char *const parts[] = {"#version 330 core\n#define PLANES ", planes > 1 ? "3\n" : "1\n",
                               source};
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, PIPIT_COUNT_OF(parts), parts, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

static pipit_status prepare_program(uint32_t *program, const char *source, uint32_t planes) {
  if (*program) return PIPIT_OK;
  const GLuint fresh = glCreateProgram();
  attach(fresh, GL_VERTEX_SHADER, vertex_source, planes);
  attach(fresh, GL_FRAGMENT_SHADER, source, planes);
  glLinkProgram(fresh);
  GLint linked = GL_FALSE;
  glGetProgramiv(fresh, GL_LINK_STATUS, &linked);
  if (linked) {
    *program = fresh;
    return PIPIT_OK;
  }
  char log[1024] = "";
  glGetProgramInfoLog(fresh, sizeof log, NULL, log);
  glDeleteProgram(fresh);
  return pipit_fail(PIPIT_ERROR_PLATFORM, "the driver refused the shader of lights: %s", log);
}

static void release_target(pipit_light_target *target) {
  if (!target->planes) return;
  glDeleteFramebuffers(1, &target->framebuffer);
  glDeleteTextures((GLsizei)target->planes, target->textures);
  *target = (pipit_light_target){0};
}

static int32_t larger(int32_t a, int32_t b) { return a > b ? a : b; }

/* A target only grows, as regions of several sizes may take turns with it. */
static pipit_status prepare_target(pipit_light_target *target, pipit_size size, GLint format,
                                   uint32_t planes) {
  static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1,
                                       GL_COLOR_ATTACHMENT2};
  if (planes == target->planes && size.width <= target->size.width &&
      size.height <= target->size.height)
    return PIPIT_OK;
  size = (pipit_size){larger(size.width, target->size.width),
                      larger(size.height, target->size.height)};
  release_target(target);
  *target = (pipit_light_target){.size = size, .planes = planes};
  glGenFramebuffers(1, &target->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glGenTextures((GLsizei)planes, target->textures);
  for (uint32_t i = 0; i < planes; i++) {
    glBindTexture(GL_TEXTURE_2D, target->textures[i]);
    glTexImage2D(GL_TEXTURE_2D, 0, format, size.width, size.height, 0, GL_RGBA, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachments[i], GL_TEXTURE_2D, target->textures[i], 0);
  }
  glDrawBuffers((GLsizei)planes, attachments);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return PIPIT_OK;
  release_target(target);
  return pipit_fail(PIPIT_ERROR_PLATFORM, "the GPU cannot light a picture of %dx%d", size.width,
                    size.height);
}

pipit_status pipit_passes_begin(pipit_passes *passes, pipit_batch *batch, pipit_size size,
                                bool embossed, pipit_color ambient) {
  const uint32_t planes = embossed ? PIPIT_LIGHT_PLANES : 1;
  const pipit_size room = {larger(size.width, MASK_SIDE), larger(size.height, MASK_SIDE)};
  pipit_status status = prepare_program(&passes->shadow_program, shadow_source, 1);
  if (status == PIPIT_OK)
    status = prepare_program(&passes->light_programs[embossed], light_source, planes);
  if (status == PIPIT_OK) status = prepare_target(&passes->mask, room, GL_RG8, 1);
  if (status == PIPIT_OK) status = prepare_target(&passes->map, size, GL_RGBA16F, planes);
  if (status != PIPIT_OK) return status;
  if (!passes->vertex_array) glGenVertexArrays(1, &passes->vertex_array);
  passes->batch = batch;

  const float values[PIPIT_LIGHT_PLANES][4] = {
      {ambient.red, ambient.green, ambient.blue, ambient.red},
      {0, 0, 0, ambient.green},
      {0, 0, 0, ambient.blue}};
  glBindFramebuffer(GL_FRAMEBUFFER, passes->map.framebuffer);
  glDisable(GL_SCISSOR_TEST);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE); /* In a host's context, only the first is on. */
  for (uint32_t i = 0; i < planes; i++) glClearBufferfv(GL_COLOR, (GLint)i, values[i]);
  return PIPIT_OK;
}

void pipit_passes_clear_mask(const pipit_passes *passes) {
  glBindFramebuffer(GL_FRAMEBUFFER, passes->mask.framebuffer);
  glClearBufferfv(GL_COLOR, 0, (const float[4]){0});
}

static void draw_triangles(pipit_batch *batch, const void *vertices, size_t count, size_t stride) {
  pipit_ring_reserve(&batch->ring, count * stride);
  const size_t start = pipit_ring_write(&batch->ring, vertices, count * stride);
  for (GLuint i = 0; i < 4; i++) {
    const size_t offset = start + i * sizeof(float[4]) % stride;
    glEnableVertexAttribArray(i);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
    glVertexAttribPointer(i, 4, GL_FLOAT, GL_FALSE, (GLsizei)stride, (void *)offset);
  }
  glDrawArrays(GL_TRIANGLES, 0, (GLsizei)count);
  batch->draw_calls++;
}

static void draw(const pipit_passes *passes, const pipit_light_target *target, GLuint program,
                 const void *vertices, uint32_t count, size_t stride) {
  if (!count) return;
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glViewport(0, 0, target->size.width, target->size.height);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  glUseProgram(program);
  glUniform2f(glGetUniformLocation(program, "size"), (float)target->size.width,
              (float)target->size.height);
  glBindVertexArray(passes->vertex_array);
  const size_t most = PIPIT_SEGMENT_BYTES / stride / 3 * 3;
  for (size_t done = 0; done < count; done += most)
    draw_triangles(passes->batch, (const char *)vertices + done * stride,
                   count - done < most ? count - done : most, stride);
}

void pipit_passes_draw_shadows(pipit_passes *passes) {
  draw(passes, &passes->mask, passes->shadow_program, passes->shadows.items, passes->shadows.count,
       sizeof *passes->shadows.items);
  passes->shadows.count = 0;
}

void pipit_passes_draw_lights(pipit_passes *passes) {
  glBindTexture(GL_TEXTURE_2D, passes->mask.textures[0]);
  draw(passes, &passes->map, passes->light_programs[passes->map.planes > 1], passes->lights.items,
       passes->lights.count, sizeof *passes->lights.items);
  passes->lights.count = 0;
}

void pipit_passes_release(pipit_passes *passes) {
  if (passes->shadow_program) { /* Or else there may be no OpenGL. */
    release_target(&passes->map);
    release_target(&passes->mask);
    glDeleteProgram(passes->shadow_program);
    for (int i = 0; i < 2; i++) glDeleteProgram(passes->light_programs[i]);
    glDeleteVertexArrays(1, &passes->vertex_array);
  }
  free(passes->shadows.items);
  free(passes->lights.items);
  *passes = (pipit_passes){0};
}
