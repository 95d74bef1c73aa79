#include "gfx/batch.h"

#include "base/log.h"

#include <glad/gl.h>

static const struct {
  GLenum source, target;
} blend_factors[PIPIT_BLEND_MODES] = {
    [PIPIT_BLEND_ALPHA] = {GL_ONE, GL_ONE_MINUS_SRC_ALPHA},
    [PIPIT_BLEND_ADD] = {GL_ONE, GL_ONE},
    [PIPIT_BLEND_MULTIPLY] = {GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA},
    [PIPIT_BLEND_SCREEN] = {GL_ONE, GL_ONE_MINUS_SRC_COLOR}};

/* Two triangles, which a software renderer can take for one rectangle, as it does not a strip. */
static const uint16_t corners[] = {0, 1, 2, 2, 1, 3};

_Static_assert(PIPIT_BATCH_QUADS * sizeof(pipit_quad) <= PIPIT_SEGMENT_BYTES, "a batch fits");

enum { AXES, ORIGIN, SOURCE, COLOR, ATTRIBUTES };

static void describe_attribute(GLuint index, GLint count, GLenum type, size_t offset, size_t stride,
                               GLuint repeats) {
  /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
  glVertexAttribPointer(index, count, type, type != GL_FLOAT, (GLsizei)stride, (void *)offset);
  glVertexAttribDivisor(index, repeats);
}

/* Each of the quads at START in the ring is to be drawn REPEATS times. */
static void describe_quads(size_t start, GLuint repeats) {
  const size_t size = sizeof(pipit_quad);
  describe_attribute(AXES, 4, GL_FLOAT, start + offsetof(pipit_quad, placement.a), size, repeats);
  describe_attribute(ORIGIN, 2, GL_FLOAT, start + offsetof(pipit_quad, placement.tx), size,
                     repeats);
  describe_attribute(SOURCE, 4, GL_FLOAT, start + offsetof(pipit_quad, source), size, repeats);
  describe_attribute(COLOR, 4, GL_UNSIGNED_BYTE, start + offsetof(pipit_quad, color), size,
                     repeats);
}

pipit_status pipit_batch_init(pipit_batch *batch, const pipit_textures *textures,
                              const pipit_shaders *shaders) {
  batch->textures = textures;
  batch->shaders = shaders;
  glGenVertexArrays(1, &batch->vertex_array);
  glBindVertexArray(batch->vertex_array);
  glGenBuffers(1, &batch->corners);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, batch->corners);
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);
  for (GLuint attribute = 0; attribute < ATTRIBUTES; attribute++)
    glEnableVertexAttribArray(attribute);
  return pipit_program_build(false, PIPIT_UNLIT, &batch->sprites[PIPIT_UNLIT]);
}

void pipit_batch_release(pipit_batch *batch) {
  pipit_ring_release(&batch->ring);
  glDeleteBuffers(1, &batch->corners);
  glDeleteVertexArrays(1, &batch->vertex_array);
  for (int i = 0; i < PIPIT_LIGHTINGS; i++) {
    pipit_program_release(&batch->sprites[i]);
    pipit_program_release(&batch->general[i]);
  }
}

/* A canvas cannot be drawn on itself, nor once it is gone. */
static bool use_target(const pipit_batch *batch) {
  const pipit_target *const target = &batch->style.target;
  const pipit_texture_data *const canvas = pipit_texture_get(batch->textures, target->texture);
  if (target->texture.id &&
      (!canvas || !canvas->framebuffer || canvas->gl_name == batch->texture.gl_name))
    return false;
  const pipit_bounds clip = batch->style.clip;
  const pipit_pixel_rect area = target->area;
  glBindFramebuffer(GL_FRAMEBUFFER, canvas ? canvas->framebuffer : batch->screen_framebuffer);
  glViewport(0, 0, area.width, area.height);
  glEnable(GL_SCISSOR_TEST);
  glScissor((GLint)clip.left - area.x,
            canvas ? (GLint)clip.top - area.y : area.height - (GLint)clip.bottom,
            (GLsizei)(clip.right - clip.left), (GLsizei)(clip.bottom - clip.top));
  return true;
}

static const pipit_program *use_program(pipit_batch *batch, pipit_lighting lighting) {
  const pipit_program *const effect =
      pipit_shader_use(batch->shaders, batch->style.shader, lighting, batch->textures);
  if (effect) return effect;
  const bool general = batch->has_boxes || batch->style.edge_count || batch->gradient.count;
  pipit_program *const program = &(general ? batch->general : batch->sprites)[lighting];
  if (!program->gl_name && pipit_program_build(general, lighting, program) != PIPIT_OK)
    PIPIT_LOG(FATAL, "the driver refused a shader of the engine's: %s", pipit_last_error());
  glUseProgram(program->gl_name);
  return program;
}

static const pipit_program *use_program_in_light(pipit_batch *batch) {
  if (!batch->style.lit || batch->blend != PIPIT_BLEND_ALPHA)
    return use_program(batch, PIPIT_UNLIT);
  const pipit_texture_data *const normals =
      batch->light.planes[1] ? pipit_texture_get(batch->textures, batch->texture.normals) : NULL;
  const pipit_program *const program = use_program(batch, normals ? PIPIT_EMBOSSED : PIPIT_LIT);
  pipit_lit_bind(program, &batch->light, normals, batch->style.target.area);
  return program;
}

static void send_uniforms(const pipit_batch *batch, const pipit_program *program) {
  const pipit_style *const style = &batch->style;
  const pipit_pixel_rect area = style->target.area;
  const float across = (float)area.width / 2, down = (float)area.height / 2;
  /* A canvas has its top row first, as an image does; the window has it last. */
  glUniform4f(program->to_device, (float)area.x + across, (float)area.y + down, across,
              style->target.texture.id ? down : -down);
  glUniform1i(program->linear, batch->texture.linear);
  if (program->edge_count < 0) return;

  glUniform1f(program->density, batch->texture.density);
  glUniform2f(program->units, style->target.pixels_per_unit.x, style->target.pixels_per_unit.y);
  glUniform1i(program->edge_count, (GLint)style->edge_count);
  glUniform3fv(program->edges, (GLsizei)style->edge_count, style->edges[0]);
  const pipit_gradient *const gradient = &batch->gradient;
  glUniform1i(program->stop_count, (GLint)gradient->count);
  if (!gradient->count) return;
  const pipit_affine m = pipit_affine_invert(gradient->space);
  glUniformMatrix3x2fv(program->to_gradient, 1, GL_FALSE,
                       (float[]){m.a, m.b, m.c, m.d, m.tx, m.ty});
  glUniform1i(program->radial, gradient->radial != 0);
  glUniform1fv(program->stops, (GLsizei)gradient->count, gradient->stops);
  glUniform4fv(program->stop_colors, (GLsizei)gradient->count, gradient->colors[0]);
}

/* Returns false if nothing can be drawn. */
static bool prepare(pipit_batch *batch) {
  if (!use_target(batch)) return false;
  send_uniforms(batch, use_program_in_light(batch));
  glBindTexture(GL_TEXTURE_2D, batch->texture.gl_name);
  glEnable(GL_BLEND);
  /* Alpha adds up the same way in every mode, so an opaque target stays opaque. */
  glBlendFuncSeparate(blend_factors[batch->blend].source, blend_factors[batch->blend].target,
                      GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  glBindVertexArray(batch->vertex_array);
  return true;
}

static void draw(pipit_batch *batch, uint32_t count) {
  glDrawElementsInstanced(GL_TRIANGLES, PIPIT_COUNT_OF(corners), GL_UNSIGNED_SHORT, NULL,
                          (GLsizei)count);
  batch->draw_calls++;
}

void pipit_batch_flush(pipit_batch *batch) {
  if (batch->count && prepare(batch)) {
    const size_t size = batch->count * sizeof(pipit_quad);
    pipit_ring_reserve(&batch->ring, size);
    describe_quads(pipit_ring_write(&batch->ring, batch->quads, size), 1);
    draw(batch, batch->count);
  }
  batch->count = 0;
  batch->texture = (pipit_texture_data){0};
  batch->has_boxes = false;
}

void pipit_batch_draw_copies(pipit_batch *batch, const pipit_texture_data *texture,
                             pipit_blend blend, const pipit_quad *pattern,
                             const pipit_point *origins, uint32_t count) {
  const uint32_t most = (PIPIT_SEGMENT_BYTES - sizeof *pattern) / sizeof *origins;
  pipit_ring *const ring = &batch->ring;
  pipit_batch_flush(batch);
  batch->texture = *texture;
  batch->blend = blend;
  for (uint32_t done = 0; done < count && prepare(batch); done += most) {
    const uint32_t taken = count - done < most ? count - done : most;
    const size_t size = taken * sizeof *origins;
    pipit_ring_reserve(ring, sizeof *pattern + size);
    describe_quads(pipit_ring_write(ring, pattern, sizeof *pattern), taken);
    describe_attribute(ORIGIN, 2, GL_FLOAT, pipit_ring_write(ring, origins + done, size),
                       sizeof *origins, 1);
    draw(batch, taken);
  }
  batch->texture = (pipit_texture_data){0};
}

void pipit_batch_add_all(pipit_batch *batch, const pipit_texture_data *texture, pipit_blend blend,
                         const pipit_quad *quads, uint32_t count) {
  while (count) {
    pipit_quad *const place = pipit_batch_add(batch, texture, blend);
    const uint32_t room = PIPIT_BATCH_QUADS - --batch->count, taken = count < room ? count : room;
    memcpy(place, quads, taken * sizeof *quads);
    batch->count += taken;
    quads += taken;
    count -= taken;
  }
}

void pipit_batch_set_style(pipit_batch *batch, const pipit_style *style) {
  /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): at worst it costs a draw call. */
  if (memcmp(&batch->style, style, sizeof *style) == 0) return;
  pipit_batch_flush(batch);
  batch->style = *style;
}

void pipit_batch_set_gradient(pipit_batch *batch, const pipit_gradient *gradient) {
  if (!gradient && !batch->gradient.count) return;
  pipit_batch_flush(batch);
  batch->gradient = gradient ? *gradient : (pipit_gradient){0};
  if (batch->gradient.count > PIPIT_MAX_STOPS) batch->gradient.count = PIPIT_MAX_STOPS;
}
