/* boot.h: makes Guile able to find Pipit's primitives and modules. */
#pragma once

/* Call in Guile mode.  Does its work once in a process. */
void pipit_boot(void);
