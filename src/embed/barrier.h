/* barrier.h: the border between the host and Guile.  No jump crosses it, and each side has its own
   locale and its own OpenGL state. */
#pragma once

#include "bind/primitive.h"

/* Makes this thread the owner of a new engine, and returns it; or null if there is one.  An engine
   is a serial number that points to nothing, so a stale one is never mistaken for the next. */
pipit_engine *pipit_claim_engine(void);
void pipit_release_engine(void);

/* The engine that exists, or null.  Safe on any thread and in a signal handler. */
pipit_engine *pipit_current_engine(void);

/* Fails, in the name of the function WHO, unless ENGINE exists and is this thread's. */
pipit_status pipit_check_owner(const char *who, const pipit_engine *engine);

/* The same, and also inside a callback, or unless the other arguments are COMPLETE. */
pipit_status pipit_check_entry(const char *who, const pipit_engine *engine, bool complete);

/* Calls BODY with DATA in Guile.  A throw to pipit-failure, with a status and a message, comes back
   as those, and any other as PIPIT_ERROR_SCRIPT. */
pipit_status pipit_enter(scm_t_catch_body body, void *data);

/* Calls the host's FUNCTION from inside pipit_enter. */
void pipit_call_back(pipit_function *function, const pipit_invocation *call);

/* Sends the log to the host's LOGGER, or if that is null, to standard error. */
void pipit_hand_over_log(pipit_logger *logger, void *data);
