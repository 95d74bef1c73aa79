/* shader.h: the programs that draw quads, and a game's own effects on them.

   An effect is GLSL that defines `vec4 effect(vec4 color, vec2 uv)`.  A shader is an effect with
   values for its uniforms, or a variant: other values for another shader's.  Values are kept by
   name, so they outlive a recompilation. */
#pragma once

#include "gfx/texture.h"

#define PIPIT_MAX_EFFECT_BYTES (256 * 1024)
#define PIPIT_MAX_UNIFORM_NAME 64
#define PIPIT_MAX_UNIFORM_NUMBERS 1024
#define PIPIT_MAX_SAMPLERS 8

typedef struct {
  uint32_t id; /* Zero is "none". */
} pipit_shader;

/* A program is built for each of these when it is first needed.  The last reads a normal map. */
typedef enum { PIPIT_UNLIT, PIPIT_LIT, PIPIT_EMBOSSED, PIPIT_LIGHTINGS } pipit_lighting;

/* A linked program, and where the engine's own uniforms are in it. */
typedef struct {
  uint32_t gl_name;
  int32_t to_device, linear, density, units, edge_count, edges;
  int32_t stop_count, radial, to_gradient, stops, stop_colors, lights, to_light;
} pipit_program;

/* A zeroed set is empty. */
typedef struct {
  pipit_pool pool;
  float time; /* For `uniform float time`. */
} pipit_shaders;

/* Builds the program that draws only sprites and plain quads, or if GENERAL, every kind. */
pipit_status pipit_program_build(bool general, pipit_lighting lighting, pipit_program *out);
void pipit_program_release(pipit_program *program);

/* Makes a variant of BASE, or if that is "none", a shader that has no effect yet. */
pipit_status pipit_shader_create(pipit_shaders *shaders, pipit_shader base, pipit_shader *out);
void pipit_shader_destroy(pipit_shaders *shaders, pipit_shader shader);
void pipit_shaders_clear(pipit_shaders *shaders);

/* Gives SHADER the effect in SOURCE.  If that fails SHADER stays as it was, and *LINE is the line
   of SOURCE that the driver blames, or zero. */
pipit_status pipit_shader_compile(pipit_shaders *shaders, pipit_shader shader, const char *source,
                                  size_t length, uint32_t *line);

/* Gives the uniform NAME the COUNT NUMBERS, or TEXTURE; with neither, its default. */
pipit_status pipit_shader_set(pipit_shaders *shaders, pipit_shader shader, const char *name,
                              const float *numbers, uint32_t count, pipit_texture texture);

/* How many numbers one element of the uniform NAME takes: zero for a texture, and -1 if the effect
   makes no use of NAME. */
int32_t pipit_shader_wants(const pipit_shaders *shaders, pipit_shader shader, const char *name);

/* Makes SHADER's program current, with its values.  Returns it, or null if SHADER has none. */
const pipit_program *pipit_shader_use(const pipit_shaders *shaders, pipit_shader shader,
                                      pipit_lighting lighting, const pipit_textures *textures);
