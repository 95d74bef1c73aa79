/* net_wire.h: Scheme data to packets and back. */
#pragma once

#include <libguile.h>

/* A copy of BYTES, as a bytevector. */
SCM pipit_from_packet(const uint8_t *bytes, size_t length);
