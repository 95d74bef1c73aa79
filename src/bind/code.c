/* code.c: gives an interpreted procedure compiled code, in place.

   The procedure keeps its identity, so whatever holds it speeds up too, and eq? still knows it.
   Calls in progress are not disturbed: they hold addresses in the old code, and the closure keeps
   the variables that the old code reads. */
#include "bind/primitive.h"

#include <libguile/programs.h>

PRIMITIVE(replace_code, "%replace-code!", 2, (SCM closure, SCM compiled),
          "Make CLOSURE run the code of COMPILED, which must have no free variables.") {
  /* A program with no free variables may be in read-only memory. */
  if (!SCM_PROGRAM_P(closure) || SCM_PROGRAM_NUM_FREE_VARIABLES(closure) == 0 ||
      SCM_PROGRAM_IS_CONTINUATION(closure) || SCM_PROGRAM_IS_PARTIAL_CONTINUATION(closure))
    scm_wrong_type_arg_msg("%replace-code!", 1, closure, "closure");
  if (!SCM_PROGRAM_P(compiled) || SCM_PROGRAM_NUM_FREE_VARIABLES(compiled) != 0)
    scm_wrong_type_arg_msg("%replace-code!", 2, compiled, "procedure with no free variables");
  SCM_SET_CELL_WORD_1(closure, SCM_CELL_WORD_1(compiled));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(expire_continuations, "%expire-continuations!", 0, (void),
          "Make it an error to resume what call/cc has captured on this thread so far.") {
  /* What a continuation barrier does, without the garbage of its handlers. */
  scm_thread *const thread = SCM_I_THREAD_DATA(scm_current_thread());
  thread->continuation_root = scm_cons(thread->handle, SCM_EOL);
  return SCM_UNSPECIFIED;
}
