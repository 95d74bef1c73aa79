/* status.h: failures that are not the engine's fault, as a status and a per-thread message. */
#pragma once

#include "pipit.h"

/* Makes the formatted text this thread's pipit_last_error, and returns STATUS. */
__attribute__((format(printf, 2, 3))) pipit_status pipit_fail(pipit_status status,
                                                              const char *format, ...);
