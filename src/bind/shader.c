/* shader.c: shaders, for Scheme. */
#include "bind/primitive.h"
#include "bind/runtime.h"

static pipit_shader to_shader(SCM handle) { return (pipit_shader){scm_to_uint32(handle)}; }

/* The waiting quads must not see what is about to change. */
static pipit_shaders *settled_shaders(void) {
  pipit_gfx *const gfx = pipit_runtime_gfx();
  if (gfx->batch.style.shader.id) pipit_batch_flush(&gfx->batch);
  return &gfx->shaders;
}

PRIMITIVE(make_shader, "%make-shader", 1, (SCM base),
          "Return the handle of a variant of the shader BASE, or if that is 0, of a new shader.") {
  pipit_shader shader;
  pipit_check(pipit_shader_create(&pipit_runtime_gfx()->shaders, to_shader(base), &shader));
  return scm_from_uint32(shader.id);
}

PRIMITIVE(destroy_shader, "%destroy-shader!", 1, (SCM handle), "Free the shader HANDLE.") {
  pipit_shader_destroy(settled_shaders(), to_shader(handle));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(compile_shader, "%compile-shader!", 2, (SCM handle, SCM source),
          "Give a shader the effect in the bytevector SOURCE.  Return #f, or (LINE CAUSE).") {
  const size_t length = scm_c_bytevector_length(source);
  uint32_t line = 0;
  const pipit_status status = pipit_shader_compile(settled_shaders(), to_shader(handle),
                                                   pipit_to_bytes(source, length), length, &line);
  scm_remember_upto_here_1(source);
  if (status == PIPIT_OK) return SCM_BOOL_F;
  return scm_list_2(line ? scm_from_uint32(line) : SCM_BOOL_F, pipit_from_text(pipit_last_error()));
}

PRIMITIVE(set_uniform, "%set-uniform!", 3, (SCM handle, SCM name, SCM value),
          "Give the uniform NAME, a string, an f32vector or a texture as its VALUE.  Return how\n"
          "many numbers it takes, which is 0 for a texture; or #f if it is not used.") {
  const char *const text = pipit_to_text(name);
  const bool numeric = scm_is_bytevector(value);
  pipit_shaders *const shaders = settled_shaders();
  pipit_check(
      pipit_shader_set(shaders, to_shader(handle), text, numeric ? pipit_to_floats(value) : NULL,
                       numeric ? (uint32_t)(SCM_BYTEVECTOR_LENGTH(value) / sizeof(float)) : 0,
                       (pipit_texture){numeric ? 0 : scm_to_uint32(value)}));
  scm_remember_upto_here_1(value);
  const int32_t wanted = pipit_shader_wants(shaders, to_shader(handle), text);
  return wanted < 0 ? SCM_BOOL_F : scm_from_int32(wanted);
}

PRIMITIVE(shade_pen, "%shade-pen!", 1, (SCM handle),
          "Have the current pen use a shader, or none.") {
  pipit_gfx_shade_pen(pipit_runtime_gfx(), to_shader(handle));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(set_shader_time, "%set-shader-time!", 1, (SCM ticks),
          "Tell shaders that the last tick was number TICKS.") {
  const double exact = scm_to_double(ticks) - 1 + pipit_runtime_get()->clock.fraction;
  settled_shaders()->time = (float)(fmax(exact, 0) / PIPIT_TICKS_PER_SECOND);
  return SCM_UNSPECIFIED;
}
