/* assertion.h: checks for bugs in the engine itself.  Never use one on what a game passes in. */
#pragma once

#define PIPIT_ASSERT(condition)                                                                    \
  ((condition) ? (void)0 : pipit_assertion_failed(#condition, __FILE__, __LINE__))

/* Logs the failure, stops in the debugger if there is one, and ends the process. */
_Noreturn void pipit_assertion_failed(const char *expression, const char *file, int line);
