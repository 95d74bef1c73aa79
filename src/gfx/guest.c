#include "gfx/guest.h"

#include "base/array.h"

#include <glad/gl.h>
#include <stdlib.h>

#define TEXTURE_UNITS (PIPIT_FIRST_LIGHT_UNIT + PIPIT_LIGHT_PLANES + 1)
#define DRAW_BUFFERS 8 /* Every driver has as many. */

/* Of OpenGL 4.5, which hosts with a reversed depth buffer use. */
#define CLIP_ORIGIN 0x935C
#define CLIP_DEPTH_MODE 0x935D
typedef void clip_control_function(GLenum origin, GLenum depth);

/* All are off while the context is borrowed, until the renderer wants one. */
static const GLenum switches[] = {
    GL_SCISSOR_TEST,        GL_DEPTH_TEST,       GL_STENCIL_TEST,
    GL_CULL_FACE,           GL_FRAMEBUFFER_SRGB, GL_RASTERIZER_DISCARD,
    GL_COLOR_LOGIC_OP,      GL_POLYGON_SMOOTH,   GL_PRIMITIVE_RESTART,
    GL_SAMPLE_COVERAGE,     GL_SAMPLE_MASK,      GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE, GL_DITHER,           GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,      GL_CLIP_DISTANCE2,   GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,      GL_CLIP_DISTANCE5,   GL_CLIP_DISTANCE6,
    GL_CLIP_DISTANCE7};

/* All are zero while it is borrowed, but the first two. */
static const GLenum pixel_stores[] = {
    GL_PACK_ALIGNMENT,   GL_UNPACK_ALIGNMENT,   GL_PACK_ROW_LENGTH, GL_UNPACK_ROW_LENGTH,
    GL_PACK_SKIP_PIXELS, GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,  GL_UNPACK_SKIP_ROWS};

typedef struct {
  GLboolean on[PIPIT_COUNT_OF(switches)];
  GLboolean blends[DRAW_BUFFERS], color_masks[DRAW_BUFFERS][4];
  GLint stores[PIPIT_COUNT_OF(pixel_stores)];
  GLuint textures[TEXTURE_UNITS], samplers[TEXTURE_UNITS];
  GLuint program, vertex_array, array_buffer, pack_buffer, unpack_buffer;
  GLuint read_framebuffer, draw_framebuffer;
  GLenum active_texture, blend_factors[4], blend_equations[2], clip_origin, clip_depth;
  GLint viewport[4], scissor[4], polygon_modes[2];
  GLfloat clear_color[4];
} gl_state;

struct pipit_guest {
  clip_control_function *clip_control; /* Or null. */
  bool borrowed;
  gl_state hosts;
};

static GLuint get(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return (GLuint)value;
}

static void set_switch(GLenum name, bool on) { (on ? glEnable : glDisable)(name); }

static void save(const pipit_guest *guest, gl_state *out) {
  *out = (gl_state){.program = get(GL_CURRENT_PROGRAM),
                    .vertex_array = get(GL_VERTEX_ARRAY_BINDING),
                    .array_buffer = get(GL_ARRAY_BUFFER_BINDING),
                    .pack_buffer = get(GL_PIXEL_PACK_BUFFER_BINDING),
                    .unpack_buffer = get(GL_PIXEL_UNPACK_BUFFER_BINDING),
                    .read_framebuffer = get(GL_READ_FRAMEBUFFER_BINDING),
                    .draw_framebuffer = get(GL_DRAW_FRAMEBUFFER_BINDING),
                    .active_texture = get(GL_ACTIVE_TEXTURE),
                    .blend_factors = {get(GL_BLEND_SRC_RGB), get(GL_BLEND_DST_RGB),
                                      get(GL_BLEND_SRC_ALPHA), get(GL_BLEND_DST_ALPHA)},
                    .blend_equations = {get(GL_BLEND_EQUATION_RGB), get(GL_BLEND_EQUATION_ALPHA)},
                    .clip_origin = guest->clip_control ? get(CLIP_ORIGIN) : 0,
                    .clip_depth = guest->clip_control ? get(CLIP_DEPTH_MODE) : 0};
  glGetIntegerv(GL_VIEWPORT, out->viewport);
  glGetIntegerv(GL_SCISSOR_BOX, out->scissor);
  glGetIntegerv(GL_POLYGON_MODE, out->polygon_modes);
  glGetFloatv(GL_COLOR_CLEAR_VALUE, out->clear_color);
  for (size_t i = 0; i < PIPIT_COUNT_OF(switches); i++) out->on[i] = glIsEnabled(switches[i]);
  for (size_t i = 0; i < PIPIT_COUNT_OF(pixel_stores); i++)
    glGetIntegerv(pixel_stores[i], &out->stores[i]);
  for (GLuint i = 0; i < DRAW_BUFFERS; i++) {
    out->blends[i] = glIsEnabledi(GL_BLEND, i);
    glGetBooleani_v(GL_COLOR_WRITEMASK, i, out->color_masks[i]);
  }
  for (GLuint unit = 0; unit < TEXTURE_UNITS; unit++) {
    glActiveTexture(GL_TEXTURE0 + unit);
    out->textures[unit] = get(GL_TEXTURE_BINDING_2D);
    out->samplers[unit] = get(GL_SAMPLER_BINDING);
  }
}

static void apply(const pipit_guest *guest, const gl_state *state) {
  /* A program that was deleted while in use went when ours took its place. */
  glUseProgram(glIsProgram(state->program) ? state->program : 0);
  glBindVertexArray(state->vertex_array);
  glBindBuffer(GL_ARRAY_BUFFER, state->array_buffer);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, state->pack_buffer);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, state->unpack_buffer);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, state->read_framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, state->draw_framebuffer);
  const GLenum *const factors = state->blend_factors;
  glBlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
  glBlendEquationSeparate(state->blend_equations[0], state->blend_equations[1]);
  glViewport(state->viewport[0], state->viewport[1], state->viewport[2], state->viewport[3]);
  glScissor(state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]);
  glPolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_modes[0]);
  const GLfloat *const color = state->clear_color;
  glClearColor(color[0], color[1], color[2], color[3]);
  if (guest->clip_control) guest->clip_control(state->clip_origin, state->clip_depth);
  for (size_t i = 0; i < PIPIT_COUNT_OF(switches); i++) set_switch(switches[i], state->on[i]);
  for (size_t i = 0; i < PIPIT_COUNT_OF(pixel_stores); i++)
    glPixelStorei(pixel_stores[i], state->stores[i]);
  for (GLuint i = 0; i < DRAW_BUFFERS; i++) {
    const GLboolean *const mask = state->color_masks[i];
    (state->blends[i] ? glEnablei : glDisablei)(GL_BLEND, i);
    glColorMaski(i, mask[0], mask[1], mask[2], mask[3]);
  }
  for (GLuint unit = 0; unit < TEXTURE_UNITS; unit++) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, state->textures[unit]);
    glBindSampler(unit, state->samplers[unit]);
  }
  glActiveTexture(state->active_texture);
}

pipit_status pipit_guest_create(pipit_gl_loader *loader, pipit_guest **out) {
  const int version = gladLoadGL(loader);
  if (version < GLAD_MAKE_VERSION(3, 3))
    return pipit_fail(PIPIT_ERROR_PLATFORM, "no context of OpenGL 3.3 or later is current");
  *out = pipit_allocate(sizeof **out);
  if (version >= GLAD_MAKE_VERSION(4, 5))
    (*out)->clip_control = (clip_control_function *)loader("glClipControl");
  return PIPIT_OK;
}

void pipit_guest_destroy(pipit_guest *guest) {
  if (guest) pipit_guest_give_back(guest);
  free(guest);
}

pipit_status pipit_guest_borrow(pipit_guest *guest) {
  /* Only the first of a framebuffer's draw buffers is written to. */
  static const gl_state fresh = {.color_masks = {{GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE}},
                                 .stores = {4, 4},
                                 .active_texture = GL_TEXTURE0,
                                 .blend_factors = {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO},
                                 .blend_equations = {GL_FUNC_ADD, GL_FUNC_ADD},
                                 .clip_origin = GL_LOWER_LEFT,
                                 .clip_depth = 0x935E, /* GL_NEGATIVE_ONE_TO_ONE */
                                 .polygon_modes = {GL_FILL}};
  if (guest->borrowed) return PIPIT_OK;
  if (!glGetString(GL_VERSION))
    return pipit_fail(PIPIT_ERROR_PLATFORM, "the host's OpenGL context is not current");
  save(guest, &guest->hosts);
  apply(guest, &fresh);
  guest->borrowed = true;
  return PIPIT_OK;
}

void pipit_guest_give_back(pipit_guest *guest) {
  if (guest->borrowed) apply(guest, &guest->hosts);
  guest->borrowed = false;
}

void pipit_guest_present(pipit_gfx *gfx, pipit_size pixels, pipit_pixel_rect area) {
  const pipit_texture_data *const frame = pipit_texture_get(&gfx->textures, gfx->frame.texture);
  pipit_gfx_begin_overlay(gfx, pixels, pixels);
  pipit_gfx_begin_view(gfx, &(pipit_view){.area = {0, 0, (float)pixels.width, (float)pixels.height},
                                          .to_screen = {.a = 1, .d = 1}});
  pipit_gfx_draw_part(
      gfx, frame, (pipit_rect){0, 0, (float)frame->size.width, (float)frame->size.height},
      (pipit_rect){(float)area.x, (float)area.y, (float)area.width, (float)area.height});
  pipit_batch_flush(&gfx->batch);
}
