/* boot.h: makes Guile able to find Pipit's primitives and modules. */
#pragma once

/* Call in Guile mode.  Does its work once in a process. */
void pipit_boot(void);

/* Has Guile raise an error before it overflows this thread's stack.  By itself it takes every stack
   to be as large as the main thread's. */
void pipit_fit_stack_limit(void);
