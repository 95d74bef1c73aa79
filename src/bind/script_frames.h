/* script_frames.h: the values that a waiting script holds, read from its continuation. */
#pragma once

#include <libguile.h>
#include <stdbool.h>

typedef void pipit_value_visitor(void *context, SCM value);

/* Calls VISIT with each live value on the stack of the partial CONTINUATION.  It cannot tell them
   in code that was compiled below -O2, and leaves those frames out. */
void pipit_visit_continuation(SCM continuation, pipit_value_visitor *visit, void *context);

/* True if the procedure PROGRAM runs the code of Guile's interpreter. */
bool pipit_is_interpreted(SCM program);

/* Comes before those two.  Unlike them, it may raise an error. */
void pipit_prepare_script_frames(void);
