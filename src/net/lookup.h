/* lookup.h: finding a name's IPv4 address without waiting for it.

   The system's resolver cannot be interrupted, so it runs on a thread that may be left behind. */
#pragma once

#include <stdint.h>

typedef struct pipit_lookup pipit_lookup;

typedef enum { PIPIT_LOOKUP_PENDING, PIPIT_LOOKUP_FOUND, PIPIT_LOOKUP_FAILED } pipit_lookup_state;

/* An address in numbers is found at once.  A lookup fails while many others are still running. */
pipit_lookup *pipit_lookup_start(const char *name);

/* ADDRESS is in the network's byte order. */
pipit_lookup_state pipit_lookup_poll(const pipit_lookup *lookup, uint32_t *address);

/* Never waits.  LOOKUP may be null. */
void pipit_lookup_release(pipit_lookup *lookup);
