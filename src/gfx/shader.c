#include "gfx/program.h"

#include <glad/gl.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  GLenum type;
  uint8_t numbers; /* In one element; zero for a texture. */
  bool whole;
} uniform_kind;

static const uniform_kind kinds[] = {
    {GL_FLOAT, 1, false},       {GL_FLOAT_VEC2, 2, false}, {GL_FLOAT_VEC3, 3, false},
    {GL_FLOAT_VEC4, 4, false},  {GL_FLOAT_MAT2, 4, false}, {GL_FLOAT_MAT3, 9, false},
    {GL_FLOAT_MAT4, 16, false}, {GL_INT, 1, true},         {GL_INT_VEC2, 2, true},
    {GL_INT_VEC3, 3, true},     {GL_INT_VEC4, 4, true},    {GL_BOOL, 1, false},
    {GL_BOOL_VEC2, 2, false},   {GL_BOOL_VEC3, 3, false},  {GL_BOOL_VEC4, 4, false},
    {GL_UNSIGNED_INT, 1, true}, {GL_SAMPLER_2D, 0, false}};

/* One element of an array counts as a uniform of its own. */
typedef struct {
  char name[PIPIT_MAX_UNIFORM_NAME];
  uint32_t element;
  GLint location;
  uniform_kind kind;
  float initial[16];
} uniform;

typedef struct {
  char name[PIPIT_MAX_UNIFORM_NAME];
  float *numbers;
  uint32_t count;
  pipit_texture texture;
} value;

typedef PIPIT_ARRAY(uniform) uniform_list;

typedef struct {
  pipit_program program;
  uniform_list uniforms;
  bool tried;
} effect_build;

typedef struct {
  pipit_shader base;
  char *source;
  effect_build builds[PIPIT_LIGHTINGS];
  PIPIT_ARRAY(value) values;
} shader_data;

static void release_build(effect_build *build) {
  pipit_program_release(&build->program);
  free(build->uniforms.items);
  *build = (effect_build){0};
}

static void forget_effect(shader_data *data) {
  for (int i = 0; i < PIPIT_LIGHTINGS; i++) release_build(&data->builds[i]);
  free(data->source);
}

static void destroy_data(void *object) {
  shader_data *const data = object;
  if (!data) return;
  forget_effect(data);
  for (uint32_t i = 0; i < data->values.count; i++) free(data->values.items[i].numbers);
  free(data->values.items);
  free(data);
}

pipit_status pipit_shader_create(pipit_shaders *shaders, pipit_shader base, pipit_shader *out) {
  if (base.id && !pipit_pool_get(&shaders->pool, base.id))
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "stale shader");
  shader_data *const data = pipit_allocate(sizeof *data);
  data->base = base;
  out->id = pipit_pool_add(&shaders->pool, data);
  if (out->id) return PIPIT_OK;
  destroy_data(data);
  return pipit_fail(PIPIT_ERROR_ARGUMENT, "too many shaders");
}

void pipit_shader_destroy(pipit_shaders *shaders, pipit_shader shader) {
  destroy_data(pipit_pool_remove(&shaders->pool, shader.id));
}

void pipit_shaders_clear(pipit_shaders *shaders) { pipit_pool_clear(&shaders->pool, destroy_data); }

static pipit_status list_uniform(GLuint program, GLuint index, uniform_list *list) {
  char name[PIPIT_MAX_UNIFORM_NAME + 16] = "";
  GLint elements = 0;
  GLenum type = 0;
  glGetActiveUniform(program, index, sizeof name, NULL, &elements, &type, name);
  if (strncmp(name, "pipit_", 6) == 0 || strncmp(name, "gl_", 3) == 0) return PIPIT_OK;
  size_t length = strlen(name);
  const bool array = length > 3 && strcmp(name + length - 3, "[0]") == 0;
  if (array) name[length -= 3] = '\0';
  size_t kind = 0;
  while (kind < PIPIT_COUNT_OF(kinds) && kinds[kind].type != type) kind++;
  if (kind == PIPIT_COUNT_OF(kinds) || (array && type == GL_SAMPLER_2D))
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "the uniform %s has a type that cannot be set", name);
  if (length >= PIPIT_MAX_UNIFORM_NAME)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "the name of the uniform %s is too long", name);

  for (GLint element = 0; element < elements; element++) {
    uniform found = {.element = (uint32_t)element, .kind = kinds[kind]};
    memcpy(found.name, name, length);
    char indexed[sizeof name + 16];
    snprintf(indexed, sizeof indexed, "%s[%d]", name, element);
    found.location = glGetUniformLocation(program, array ? indexed : name);
    if (found.location < 0) continue;
    if (found.kind.numbers) glGetUniformfv(program, found.location, found.initial);
    PIPIT_PUSH(*list, found);
  }
  return PIPIT_OK;
}

static pipit_status list_uniforms(GLuint program, uniform_list *list) {
  GLint count = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
  for (GLint i = 0; i < count; i++) {
    const pipit_status status = list_uniform(program, (GLuint)i, list);
    if (status != PIPIT_OK) return status;
  }
  uint32_t samplers = 0;
  for (uint32_t i = 0; i < list->count; i++) samplers += !list->items[i].kind.numbers;
  return samplers <= PIPIT_MAX_SAMPLERS
             ? PIPIT_OK
             : pipit_fail(PIPIT_ERROR_ARGUMENT, "it has more than %d samplers", PIPIT_MAX_SAMPLERS);
}

static pipit_status build_effect(const char *source, size_t length, pipit_lighting lighting,
                                 effect_build *out, uint32_t *line) {
  pipit_status status = pipit_program_build_effect(source, length, lighting, &out->program, line);
  if (status == PIPIT_OK) status = list_uniforms(out->program.gl_name, &out->uniforms);
  if (status != PIPIT_OK) release_build(out);
  out->tried = true;
  return status;
}

pipit_status pipit_shader_compile(pipit_shaders *shaders, pipit_shader shader, const char *source,
                                  size_t length, uint32_t *line) {
  *line = 0;
  shader_data *const data = pipit_pool_get(&shaders->pool, shader.id);
  if (!data) return pipit_fail(PIPIT_ERROR_ARGUMENT, "stale shader");
  effect_build unlit = {0};
  const pipit_status status = build_effect(source, length, PIPIT_UNLIT, &unlit, line);
  if (status != PIPIT_OK) return status;
  forget_effect(data);
  data->builds[PIPIT_UNLIT] = unlit;
  data->source = memcpy(pipit_allocate(length + 1), source, length);
  return PIPIT_OK;
}

static value *find_value(const shader_data *data, const char *name) {
  for (uint32_t i = 0; i < data->values.count; i++)
    if (strcmp(data->values.items[i].name, name) == 0) return &data->values.items[i];
  return NULL;
}

pipit_status pipit_shader_set(pipit_shaders *shaders, pipit_shader shader, const char *name,
                              const float *numbers, uint32_t count, pipit_texture texture) {
  shader_data *const data = pipit_pool_get(&shaders->pool, shader.id);
  if (!data) return pipit_fail(PIPIT_ERROR_ARGUMENT, "stale shader");
  if (strlen(name) >= PIPIT_MAX_UNIFORM_NAME || count > PIPIT_MAX_UNIFORM_NUMBERS)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "a uniform has at most %d letters and %d numbers",
                      PIPIT_MAX_UNIFORM_NAME - 1, PIPIT_MAX_UNIFORM_NUMBERS);
  value *slot = find_value(data, name);
  if (!slot) {
    PIPIT_PUSH(data->values, (value){0});
    slot = &data->values.items[data->values.count - 1];
    memcpy(slot->name, name, strlen(name));
  }
  if (count > slot->count) {
    free(slot->numbers);
    slot->numbers = pipit_allocate(count * sizeof *numbers);
  }
  if (count) memcpy(slot->numbers, numbers, count * sizeof *numbers);
  slot->count = count;
  slot->texture = texture;
  return PIPIT_OK;
}

static shader_data *base_of(const pipit_shaders *shaders, shader_data *data) {
  return data && data->base.id ? pipit_pool_get(&shaders->pool, data->base.id) : data;
}

int32_t pipit_shader_wants(const pipit_shaders *shaders, pipit_shader shader, const char *name) {
  const shader_data *const base = base_of(shaders, pipit_pool_get(&shaders->pool, shader.id));
  const uniform_list uniforms = base ? base->builds[PIPIT_UNLIT].uniforms : (uniform_list){0};
  for (uint32_t i = 0; i < uniforms.count; i++)
    if (strcmp(uniforms.items[i].name, name) == 0) return uniforms.items[i].kind.numbers;
  return -1;
}

static void send_numbers(const uniform *target, const float *numbers) {
  const GLint at = target->location;
  const uint32_t count = target->kind.numbers;
  if (target->kind.type == GL_UNSIGNED_INT) {
    glUniform1ui(at, (GLuint)pipit_min(pipit_max(numbers[0], 0), 4e9F));
  } else if (target->kind.whole) {
    GLint whole[4] = {0};
    for (uint32_t i = 0; i < count; i++)
      whole[i] = (GLint)pipit_min(pipit_max(numbers[i], -2e9F), 2e9F);
    (PFNGLUNIFORM1IVPROC[]){glUniform1iv, glUniform2iv, glUniform3iv,
                            glUniform4iv}[count - 1](at, 1, whole);
  } else if (target->kind.type == GL_FLOAT_MAT2) {
    glUniformMatrix2fv(at, 1, GL_FALSE, numbers);
  } else if (count > 4) {
    (count == 9 ? glUniformMatrix3fv : glUniformMatrix4fv)(at, 1, GL_FALSE, numbers);
  } else {
    (PFNGLUNIFORM1FVPROC[]){glUniform1fv, glUniform2fv, glUniform3fv,
                            glUniform4fv}[count - 1](at, 1, numbers);
  }
}

const pipit_program *pipit_shader_use(const pipit_shaders *shaders, pipit_shader shader,
                                      pipit_lighting lighting, const pipit_textures *textures) {
  shader_data *const own = pipit_pool_get(&shaders->pool, shader.id);
  shader_data *const base = base_of(shaders, own);
  if (!base || !base->source) return NULL;
  effect_build *const build = &base->builds[lighting];
  if (!build->tried)
    build_effect(base->source, strlen(base->source), lighting, build, &(uint32_t){0});
  if (!build->program.gl_name) return NULL;
  glUseProgram(build->program.gl_name);
  GLint unit = 0;
  for (uint32_t i = 0; i < build->uniforms.count; i++) {
    const uniform *const target = &build->uniforms.items[i];
    const value *given = find_value(own, target->name);
    if (!given || (!given->count && !given->texture.id)) given = find_value(base, target->name);
    const uint32_t count = target->kind.numbers, start = target->element * count;
    if (!count) {
      const pipit_texture_data *const texture =
          given ? pipit_texture_get(textures, given->texture) : NULL;
      glActiveTexture(GL_TEXTURE0 + (GLenum)++unit);
      glBindTexture(GL_TEXTURE_2D, texture ? texture->gl_name : 0);
      glUniform1i(target->location, unit);
    } else if (given && given->count >= start + count) {
      send_numbers(target, given->numbers + start);
    } else {
      const bool clock = count == 1 && strcmp(target->name, "time") == 0;
      send_numbers(target, clock ? &shaders->time : target->initial);
    }
  }
  glActiveTexture(GL_TEXTURE0);
  return &build->program;
}
