#include "gfx/lit.h"

#include <glad/gl.h>

/* A normal map has green for up.  The slopes of the quad's corner say where its axes point on the
   screen, however it is turned, flipped or stretched. */
#define SOURCE                                                                                     \
  "uniform sampler2D pipit_lights[4];\n"                                                           \
  "uniform vec4 pipit_to_light;\n"                                                                 \
  "void pipit_paint();\n"                                                                          \
  "void main() {\n"                                                                                \
  "  vec2 at = gl_FragCoord.xy * pipit_to_light.xy + pipit_to_light.zw;\n"                         \
  "  vec3 light = textureLod(pipit_lights[0], at, 0.).rgb;\n"                                      \
  "#ifdef PIPIT_EMBOSSED\n"                                                                        \
  "  vec2 by_x = dFdx(pipit_corner), by_y = dFdy(pipit_corner);\n"                                 \
  "  vec4 coded = pipit_sample_of(pipit_lights[3], pipit_corner);\n"                               \
  "  vec3 normal = coded.rgb * (255. / 127.) - coded.a * (128. / 127.);\n"                         \
  "  normal = pipit_source.z > 0. ? normal + vec3(0, 0, 1. - coded.a) : vec3(0, 0, 1);\n"          \
  "  vec2 lean = normal.x * normalize(vec2(by_x.x, by_y.x)) -\n"                                   \
  "              normal.y * normalize(vec2(by_x.y, by_y.y));\n"                                    \
  "  vec4 across = textureLod(pipit_lights[1], at, 0.);\n"                                         \
  "  vec4 down = textureLod(pipit_lights[2], at, 0.);\n"                                           \
  "  vec3 ambient = vec3(textureLod(pipit_lights[0], at, 0.).a, across.a, down.a);\n"              \
  "  light = ambient +\n"                                                                          \
  "          max((light - ambient) * normal.z + across.rgb * lean.x + down.rgb * lean.y, 0.);\n"   \
  "#endif\n"                                                                                       \
  "  pipit_paint();\n"                                                                             \
  "  pipit_result.rgb = min(pipit_result.rgb * light, pipit_result.a);\n"                          \
  "}\n"                                                                                            \
  "#define main pipit_paint\n"

const char *pipit_lit_source(pipit_lighting lighting) {
  static const char *const sources[PIPIT_LIGHTINGS] = {"", SOURCE,
                                                       "#define PIPIT_EMBOSSED\n" SOURCE};
  return sources[lighting];
}

void pipit_lit_bind(const pipit_program *program, const pipit_light_map *map,
                    const pipit_texture_data *normals, pipit_pixel_rect target) {
  const pipit_rect area = map->area;
  glUniform4f(program->to_light, 1 / area.width, 1 / area.height,
              ((float)target.x - area.x) / area.width, ((float)target.y - area.y) / area.height);
  const GLsizei count = normals ? PIPIT_LIGHT_PLANES + 1 : 1;
  GLint units[PIPIT_LIGHT_PLANES + 1];
  for (GLint i = 0; i < count; i++) {
    units[i] = PIPIT_FIRST_LIGHT_UNIT + i;
    glActiveTexture(GL_TEXTURE0 + (GLenum)units[i]);
    glBindTexture(GL_TEXTURE_2D, i < PIPIT_LIGHT_PLANES ? map->planes[i] : normals->gl_name);
  }
  glUniform1iv(program->lights, count, units);
  glActiveTexture(GL_TEXTURE0);
}
