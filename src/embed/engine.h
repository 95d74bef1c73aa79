/* engine.h: how the functions of pipit.h reach the game. */
#pragma once

#include "bind/primitive.h"

/* Calls the procedure NAME of (pipit host api) with the COUNT ARGUMENTS, opening the session if
   need be.  Stores its value in *RESULT unless that is null.  A failure names the function WHO. */
pipit_status pipit_ask(const char *who, const char *name, size_t count,
                       const pipit_value *arguments, pipit_value *result);
