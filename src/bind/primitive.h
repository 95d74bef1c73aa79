/* primitive.h: how a C function becomes a procedure of (pipit primitives).

   A Scheme error is a long jump, so a primitive converts all its arguments before it acquires
   anything. */
#pragma once

#include "base/math2d.h"
#include "base/status.h"

#include <libguile.h>

typedef struct pipit_primitive {
  const char *name, *documentation;
  int arity;
  scm_t_subr function;
  struct pipit_primitive *next;
} pipit_primitive;

void pipit_primitive_register(pipit_primitive *primitive);

#define PRIMITIVE(function, name, arity, parameters, documentation)                                \
  static SCM function parameters;                                                                  \
  __attribute__((constructor)) static void register_##function(void) {                             \
    static pipit_primitive primitive = {name, documentation, arity, (scm_t_subr)(function), NULL}; \
    pipit_primitive_register(&primitive);                                                          \
  }                                                                                                \
  static SCM function parameters

/* Defines and exports every primitive in the current module.  The compiler calls it too, so it
   touches neither SDL nor GL. */
PIPIT_API void pipit_init_primitives(void *unused);

/* Raises a Scheme error whose message is TEXT. */
_Noreturn void pipit_raise(const char *text);

/* Raises pipit_last_error unless STATUS is PIPIT_OK. */
void pipit_check(pipit_status status);

/* TEXT as a Scheme string, with a question mark for whatever is not UTF-8. */
SCM pipit_from_text(const char *text);

/* A new bytevector with a copy of BYTES, which may be null if LENGTH is zero. */
SCM pipit_from_bytes(const void *bytes, size_t length);

/* A copy of STRING in UTF-8 that the collector frees. */
const char *pipit_to_text(SCM string);

float pipit_to_float(SCM number);
pipit_color pipit_to_color(SCM rgba);
pipit_size pipit_to_size(SCM width, SCM height);
pipit_rect pipit_to_rect(SCM x, SCM y, SCM width, SCM height);

/* The contents of BYTEVECTOR, which must be LENGTH bytes long. */
void *pipit_to_bytes(SCM bytevector, size_t length);

/* The same, for memory that C writes to as a struct. */
void *pipit_to_struct(SCM bytevector, size_t length);

/* The contents of BYTEVECTOR, of any length, to be read as floats. */
const float *pipit_to_floats(SCM bytevector);
