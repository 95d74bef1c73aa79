#include "bind/primitive.h"

#include "gfx/image.h"

#include <stdlib.h>
#include <string.h>

static pipit_primitive *primitives;

void pipit_primitive_register(pipit_primitive *primitive) {
  primitive->next = primitives;
  primitives = primitive;
}

void pipit_init_primitives(void *unused) {
  (void)unused;
  for (const pipit_primitive *each = primitives; each; each = each->next) {
    const SCM procedure = scm_c_define_gsubr(each->name, each->arity, 0, 0, each->function);
    scm_set_procedure_property_x(procedure, scm_from_utf8_symbol("documentation"),
                                 scm_from_utf8_string(each->documentation));
    scm_c_export(each->name, NULL);
  }
}

void pipit_raise(const char *text) {
  scm_misc_error(NULL, "~A", scm_list_1(pipit_from_text(text)));
}

void pipit_check(pipit_status status) {
  if (status != PIPIT_OK) pipit_raise(pipit_last_error());
}

SCM pipit_from_text(const char *text) {
  return scm_from_stringn(text, strlen(text), "UTF-8", SCM_FAILED_CONVERSION_QUESTION_MARK);
}

SCM pipit_from_bytes(const void *bytes, size_t length) {
  const SCM copy = scm_c_make_bytevector(length);
  if (length) memcpy(SCM_BYTEVECTOR_CONTENTS(copy), bytes, length);
  return copy;
}

const char *pipit_to_text(SCM string) {
  const SCM bytes = scm_string_to_utf8(string);
  const size_t length = SCM_BYTEVECTOR_LENGTH(bytes);
  char *const text = scm_gc_malloc_pointerless(length + 1, "text");
  memcpy(text, SCM_BYTEVECTOR_CONTENTS(bytes), length);
  text[length] = '\0';
  return text;
}

float pipit_to_float(SCM number) { return (float)scm_to_double(number); }

pipit_color pipit_to_color(SCM rgba) { return pipit_color_unpack(scm_to_uint32(rgba)); }

pipit_size pipit_to_size(SCM width, SCM height) {
  return (pipit_size){(int32_t)scm_to_signed_integer(width, 1, PIPIT_MAX_IMAGE_SIDE),
                      (int32_t)scm_to_signed_integer(height, 1, PIPIT_MAX_IMAGE_SIDE)};
}

pipit_rect pipit_to_rect(SCM x, SCM y, SCM width, SCM height) {
  return (pipit_rect){pipit_to_float(x), pipit_to_float(y), pipit_to_float(width),
                      pipit_to_float(height)};
}

void *pipit_to_bytes(SCM bytevector, size_t length) {
  if (scm_c_bytevector_length(bytevector) != length)
    pipit_raise("a bytevector has the wrong length");
  return SCM_BYTEVECTOR_CONTENTS(bytevector);
}

void *pipit_to_struct(SCM bytevector, size_t length) {
  void *const memory = pipit_to_bytes(bytevector, length);
  if (!SCM_MUTABLE_BYTEVECTOR_P(bytevector) || (uintptr_t)memory % _Alignof(double))
    pipit_raise("expected a fresh bytevector");
  return memory;
}

const float *pipit_to_floats(SCM bytevector) {
  const void *const memory = pipit_to_bytes(bytevector, scm_c_bytevector_length(bytevector));
  if ((uintptr_t)memory % _Alignof(float)) pipit_raise("expected an f32vector");
  return memory;
}
