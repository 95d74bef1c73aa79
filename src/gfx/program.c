#include "gfx/program.h"

#include "gfx/lit.h"

#include <ctype.h>
#include <glad/gl.h>
#include <stdlib.h>

/* Corners snap to 1/64 of a pixel and texels are nudged by far less, so a pixel whose centre lies
   on the edge of a texel always takes the same side: no column is doubled or lost.  That is a side
   of the screen, so the nudge is reversed in a flipped picture.

   No output is flat, though most are the same at each corner: with one, a software renderer no
   longer sees that an upright quad is a rectangle, and takes nearly twice as long over it. */
static const char vertex_source[] =
    "#version 330 core\n"
    "layout(location = 0) in vec4 axes;\n"
    "layout(location = 1) in vec2 origin;\n"
    "layout(location = 2) in vec4 source;\n"
    "layout(location = 3) in vec4 color;\n"
    "uniform vec4 pipit_to_device;\n"
    "noperspective out vec2 pipit_corner, pipit_pixel;\n"
    "noperspective out vec4 pipit_source, pipit_color;\n"
    "noperspective out vec2 pipit_sides, pipit_nudge;\n"
    "void main() {\n"
    "  vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);\n"
    "  pipit_pixel = floor((origin + axes.xy * corner.x + axes.zw * corner.y) * 64. + .5) / 64.;\n"
    "  gl_Position = vec4((pipit_pixel - pipit_to_device.xy) / pipit_to_device.zw, 0, 1);\n"
    "  pipit_corner = corner;\n"
    "  pipit_sides = vec2(length(axes.xy), length(axes.zw));\n"
    "  pipit_nudge = sign(axes.xz + axes.yw) / 1024.;\n"
    "  pipit_source = source;\n"
    "  pipit_color = color;\n"
    "}\n";

/* The clamp keeps a neighbouring frame of a sheet from bleeding in. */
static const char sampling_source[] =
    "#version 330 core\n"
    "uniform sampler2D pipit_image;\n"
    "uniform bool pipit_linear;\n"
    "noperspective in vec2 pipit_corner;\n"
    "noperspective in vec4 pipit_source, pipit_color;\n"
    "noperspective in vec2 pipit_nudge;\n"
    "out vec4 pipit_result;\n"
    "vec4 pipit_sample_of(sampler2D image, vec2 uv) {\n"
    "  vec2 offset = uv * pipit_source.zw;\n"
    "  vec2 texel = pipit_linear ? offset : floor(offset + pipit_nudge) + .5;\n"
    "  texel = pipit_source.xy + max(min(texel, pipit_source.zw - .5), .5);\n"
    "  vec4 sampled = textureLod(image, texel / vec2(textureSize(image, 0)), 0.);\n"
    "  return pipit_source.z > 0. ? sampled : vec4(1);\n"
    "}\n"
    "vec4 pipit_sample(vec2 uv) { return pipit_sample_of(pipit_image, uv); }\n";

static const char sprite_source[] =
    "void main() { pipit_result = pipit_sample(pipit_corner) * pipit_color; }\n";

/* A box's coverage of a pixel is taken from its signed distance; the second term makes one that is
   thinner than a pixel faint. */
static const char general_source[] =
    "uniform vec2 pipit_units;\n"
    "uniform float pipit_density;\n"
    "uniform int pipit_edge_count, pipit_stop_count;\n"
    "uniform vec3 pipit_edges[8];\n"
    "uniform bool pipit_radial;\n"
    "uniform mat3x2 pipit_to_gradient;\n"
    "uniform float pipit_stops[16];\n"
    "uniform vec4 pipit_stop_colors[16];\n"
    "noperspective in vec2 pipit_pixel;\n"
    "noperspective in vec2 pipit_sides;\n"
    "float pipit_box(vec2 at, vec2 reach, float radius) {\n"
    "  vec2 past = abs(at) - reach + radius;\n"
    "  float away = length(max(past, 0.)) + min(max(past.x, past.y), 0.) - radius;\n"
    "  float across = 2. * max(min(reach.x, reach.y), 0.);\n"
    "  return clamp(.5 - away, 0., 1.) - clamp(.5 - away - across, 0., 1.);\n"
    "}\n"
    "float pipit_coverage() {\n"
    "  for (int i = 0; i < pipit_edge_count; i++)\n"
    "    if (dot(pipit_edges[i], vec3(pipit_pixel, 1)) < 0.) return 0.;\n"
    "  if (pipit_source.z >= 0.) return 1.;\n"
    "  vec2 at = (pipit_corner - .5) * pipit_sides, reach = pipit_sides / 2. - 1.;\n"
    "  float radius = pipit_source.x, stroke = pipit_source.y;\n"
    "  float part = pipit_box(at, reach, radius);\n"
    "  if (stroke > 0.) part -= pipit_box(at, reach - stroke, max(radius - stroke, 0.));\n"
    "  return pipit_source.w > 0. ? step(.49, part) : max(part, 0.);\n"
    "}\n"
    "vec4 pipit_gradient() {\n"
    "  if (pipit_stop_count == 0) return vec4(1);\n"
    "  vec2 at = pipit_to_gradient * vec3(pipit_pixel, 1);\n"
    "  float along = pipit_radial ? length(at) : at.x;\n"
    "  vec4 color = pipit_stop_colors[0];\n"
    "  for (int i = 1; i < pipit_stop_count; i++) {\n"
    "    float from = pipit_stops[i - 1], span = max(pipit_stops[i] - from, 1e-6);\n"
    "    color = mix(color, pipit_stop_colors[i], clamp((along - from) / span, 0., 1.));\n"
    "  }\n"
    "  return color;\n"
    "}\n";

static const char no_effect_source[] =
    "void main() {\n"
    "  pipit_result = pipit_sample(pipit_corner) * pipit_color * pipit_gradient() *\n"
    "                 pipit_coverage();\n"
    "}\n";

/* An effect sees straight alpha and the tint's colour, but not its opacity, so that fades and
   smooth edges work whatever it returns.  It comes last, so that each error is at its own line. */
static const char effect_prelude[] =
    "vec4 straight(vec4 color) { return color.a > 0. ? vec4(color.rgb / color.a, color.a) : color; "
    "}\n"
    "vec4 picture(vec2 uv) {\n"
    "  return straight(pipit_sample(uv) * pipit_gradient()) * vec4(straight(pipit_color).rgb, 1);\n"
    "}\n"
    "vec2 picture_size() {\n"
    "  return pipit_source.z > 0. ? pipit_source.zw / pipit_density : pipit_sides / pipit_units;\n"
    "}\n"
    "vec2 screen_position() { return pipit_pixel / pipit_units; }\n"
    "vec4 effect(vec4 color, vec2 uv);\n"
    "void main() {\n"
    "  vec4 color = clamp(effect(picture(pipit_corner), pipit_corner), 0., 1.);\n"
    "  pipit_result = vec4(color.rgb, 1) * color.a * pipit_color.a * pipit_coverage();\n"
    "}\n"
    "#line 1\n";

/* Drivers begin a complaint with "0:12(5): error: ", "0(12) : error C1008: " or "ERROR: 0:12: ". */
static pipit_status refuse(char *log, uint32_t *line) {
  char *cause = log;
  for (char *next; (next = strchr(cause, '\n')); cause = next + 1) {
    *next = '\0';
    if (strcasestr(cause, "error") || !next[1]) break;
  }
  char *at = strncmp(cause, "ERROR: ", 7) == 0 ? cause + 7 : cause;
  if (at[0] == '0' && (at[1] == ':' || at[1] == '(') && isdigit((unsigned char)at[2])) {
    *line = (uint32_t)strtoul(at + 2, &at, 10);
    cause = at + strspn(at, "0123456789(): ");
  }
  if (strncmp(cause, "error: ", 7) == 0) cause += 7;
  return pipit_fail(PIPIT_ERROR_ARGUMENT, "%s", *cause ? cause : "the driver refused the shader");
}

static pipit_status attach(GLuint program, GLenum kind, const char *const *parts,
                           const GLint *lengths, GLsizei count, uint32_t *line) {
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, count, parts, lengths);
  glCompileShader(shader);
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
  char log[4096] = "";
  if (!compiled) glGetShaderInfoLog(shader, sizeof log, NULL, log);
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return compiled ? PIPIT_OK : refuse(log, line);
}

static pipit_status link_program(GLuint program, uint32_t *line) {
  glLinkProgram(program);
  GLint linked = GL_FALSE;
  glGetProgramiv(program, GL_LINK_STATUS, &linked);
  if (linked) return PIPIT_OK;
  char log[4096] = "";
  glGetProgramInfoLog(program, sizeof log, NULL, log);
  if (strstr(log, "effect"))
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "it must define vec4 effect(vec4 color, vec2 uv)");
  return refuse(log, line);
}

static pipit_status build(const char *const parts[5], GLint last_length, pipit_program *out,
                          uint32_t *line) {
  const GLuint program = glCreateProgram();
  pipit_status status =
      attach(program, GL_VERTEX_SHADER, (const char *[]){vertex_source}, NULL, 1, line);
  if (status == PIPIT_OK)
    status =
        attach(program, GL_FRAGMENT_SHADER, parts, (GLint[]){-1, -1, -1, -1, last_length}, 5, line);
  if (status == PIPIT_OK) status = link_program(program, line);
  if (status != PIPIT_OK) {
    glDeleteProgram(program);
    return status;
  }
#define FIND(name) .name = glGetUniformLocation(program, "pipit_" #name)
  *out = (pipit_program){.gl_name = program,
                         FIND(to_device),
                         FIND(linear),
                         FIND(density),
                         FIND(units),
                         FIND(edge_count),
                         FIND(edges),
                         FIND(stop_count),
                         FIND(radial),
                         FIND(to_gradient),
                         FIND(stops),
                         FIND(stop_colors),
                         FIND(lights),
                         FIND(to_light)};
#undef FIND
  return PIPIT_OK;
}

pipit_status pipit_program_build(bool general, pipit_lighting lighting, pipit_program *out) {
  const char *const parts[] = {sampling_source, pipit_lit_source(lighting),
                               general ? general_source : "",
                               general ? no_effect_source : sprite_source, ""};
  return build(parts, 0, out, &(uint32_t){0});
}

/* The engine has said which version it is, and an editor may have added a byte order mark. */
static void blank_preamble(char *effect) {
  if (strncmp(effect, "\xEF\xBB\xBF", 3) == 0) memset(effect, ' ', 3);
  for (char *line = effect; *line; line += strcspn(line, "\r\n")) {
    line += strspn(line, " \t\r\n");
    if (strncmp(line, "#version", 8) == 0) memset(line, ' ', strcspn(line, "\r\n"));
  }
}

pipit_status pipit_program_build_effect(const char *effect, size_t length, pipit_lighting lighting,
                                        pipit_program *out, uint32_t *line) {
  if (length > PIPIT_MAX_EFFECT_BYTES)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "larger than the limit of %d KiB",
                      PIPIT_MAX_EFFECT_BYTES / 1024);
  if (memchr(effect, '\0', length))
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "it holds a null byte; save it as UTF-8");
  char *const text = pipit_allocate(length + 2);
  memcpy(text, effect, length);
  text[length] = '\n';
  blank_preamble(text);
  const char *const parts[] = {sampling_source, pipit_lit_source(lighting), general_source,
                               effect_prelude, text};
  const pipit_status status = build(parts, (GLint)length + 1, out, line);
  free(text);
  return status;
}

void pipit_program_release(pipit_program *program) {
  glDeleteProgram(program->gl_name);
  *program = (pipit_program){0};
}
