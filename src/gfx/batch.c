#include "gfx/batch.h"

#include <glad/gl.h>

/* Corners snap to 1/64 of a pixel and texels are nudged by far less, so a pixel whose centre lies
   on the edge of a texel always takes the same side: no column is doubled or lost. */
static const char vertex_source[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 axes;\n"
    "layout(location = 1) in vec2 origin;\n"
    "layout(location = 2) in vec4 quad_source;\n"
    "layout(location = 3) in vec4 quad_color;\n"
    "uniform vec2 target;\n"
    "out vec2 offset;\n"
    "flat out vec4 source, color;\n"
    "void main() {\n"
    "  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "  vec2 pixel = floor((origin + axes.xy * corner.x + axes.zw * corner.y) * 64. + .5) / 64.;\n"
    "  gl_Position = vec4(pixel / target * vec2(2, -2) + vec2(-1, 1), 0, 1);\n"
    "  offset = corner * quad_source.zw;\n"
    "  source = quad_source;\n"
    "  color = quad_color;\n"
    "}\n";

/* The clamp keeps a neighbouring frame of a sheet from bleeding in. */
static const char fragment_source[] =
    "#version 330 core\n"
    "uniform sampler2D image;\n"
    "uniform bool linear;\n"
    "in vec2 offset;\n"
    "flat in vec4 source, color;\n"
    "out vec4 result;\n"
    "void main() {\n"
    "  vec2 texel = linear ? offset : floor(offset + 1. / 1024.) + .5;\n"
    "  texel = source.xy + max(min(texel, source.zw - .5), .5);\n"
    "  vec4 sampled = textureLod(image, texel / vec2(textureSize(image, 0)), 0.);\n"
    "  result = source.z > 0. ? sampled * color : color;\n"
    "}\n";

static const struct {
  GLenum source, target;
} blend_factors[PIPIT_BLEND_MODES] = {
    [PIPIT_BLEND_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    [PIPIT_BLEND_ADD] = {GL_ONE, GL_ONE},
    [PIPIT_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
    [PIPIT_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR}};

static void attach_shader(GLuint program, GLenum kind, const char *source) {
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &source, NULL);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

static void describe_attribute(GLuint index, GLint count, GLenum type, size_t offset) {
  /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
  glVertexAttribPointer(index, count, type, type != GL_FLOAT, sizeof(pipit_quad), (void *)offset);
}

static void enter_next_segment(pipit_batch *batch) {
  batch->fences[batch->segment] = glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  batch->segment = (batch->segment + 1) % PIPIT_BATCH_SEGMENTS;
  batch->used = 0;
  if (!batch->fences[batch->segment]) return;
  glClientWaitSync(batch->fences[batch->segment], GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
  glDeleteSync(batch->fences[batch->segment]);
  batch->fences[batch->segment] = NULL;
}

/* The buffer is a ring that is allocated once.  Asking for a fresh one each time costs some drivers
   more, in page faults, than all the rest of the frame. */
static void upload_quads(pipit_batch *batch) {
  if (batch->used + batch->count > PIPIT_BATCH_QUADS) enter_next_segment(batch);
  const size_t start = batch->segment * sizeof batch->quads + batch->used * sizeof(pipit_quad);
  const size_t size = batch->count * sizeof(pipit_quad);
  batch->used += batch->count;
  glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
  void *const memory = glMapBufferRange(GL_ARRAY_BUFFER, (GLintptr)start, (GLsizeiptr)size,
                                        GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
  if (memory) {
    memcpy(memory, batch->quads, size);
    glUnmapBuffer(GL_ARRAY_BUFFER);
  }
  describe_attribute(0, 4, GL_FLOAT, start + offsetof(pipit_quad, placement.a));
  describe_attribute(1, 2, GL_FLOAT, start + offsetof(pipit_quad, placement.tx));
  describe_attribute(2, 4, GL_FLOAT, start + offsetof(pipit_quad, source));
  describe_attribute(3, 4, GL_UNSIGNED_BYTE, start + offsetof(pipit_quad, color));
}

pipit_status pipit_batch_init(pipit_batch *batch) {
  batch->program = glCreateProgram();
  attach_shader(batch->program, GL_VERTEX_SHADER, vertex_source);
  attach_shader(batch->program, GL_FRAGMENT_SHADER, fragment_source);
  glLinkProgram(batch->program);
  GLint linked = GL_FALSE;
  glGetProgramiv(batch->program, GL_LINK_STATUS, &linked);
  if (!linked) {
    char reason[512] = "";
    glGetProgramInfoLog(batch->program, sizeof reason, NULL, reason);
    return pipit_fail(PIPIT_ERROR_PLATFORM, "the driver refused the sprite shader: %s", reason);
  }
  batch->target_uniform = glGetUniformLocation(batch->program, "target");
  batch->linear_uniform = glGetUniformLocation(batch->program, "linear");

  glGenVertexArrays(1, &batch->vertex_array);
  glGenBuffers(1, &batch->buffer);
  glBindVertexArray(batch->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, batch->buffer);
  glBufferData(GL_ARRAY_BUFFER, PIPIT_BATCH_SEGMENTS * sizeof batch->quads, NULL, GL_STREAM_DRAW);
  for (GLuint attribute = 0; attribute < 4; attribute++) {
    glEnableVertexAttribArray(attribute);
    glVertexAttribDivisor(attribute, 1);
  }
  return PIPIT_OK;
}

void pipit_batch_release(pipit_batch *batch) {
  for (int i = 0; i < PIPIT_BATCH_SEGMENTS; i++) glDeleteSync(batch->fences[i]);
  glDeleteBuffers(1, &batch->buffer);
  glDeleteVertexArrays(1, &batch->vertex_array);
  glDeleteProgram(batch->program);
}

void pipit_batch_flush(pipit_batch *batch) {
  if (!batch->count) return;
  glUseProgram(batch->program);
  glUniform2f(batch->target_uniform, (float)batch->target.width, (float)batch->target.height);
  glUniform1i(batch->linear_uniform, batch->texture.linear);
  glBindTexture(GL_TEXTURE_2D, batch->texture.gl_name);
  glEnable(GL_BLEND);
  /* Alpha adds up the same way in every mode, so an opaque target stays opaque. */
  glBlendFuncSeparate(blend_factors[batch->blend].source, blend_factors[batch->blend].target,
                      GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glBindVertexArray(batch->vertex_array);
  upload_quads(batch);
  glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, (GLsizei)batch->count);
  batch->draw_calls++;
  batch->count = 0;
  batch->texture = (pipit_texture_data){0};
}
