/* Packets from a peer.  One that passes must be written back byte for byte.
   Sources: net/wire.c */
#include "net/wire.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  static pipit_wire_writer copy;
  if (pipit_wire_check(bytes, length) != PIPIT_OK) return 0;
  copy.length = 0;
  for (pipit_wire_reader from = {bytes, length}; from.left;) {
    pipit_wire_item item;
    if (pipit_wire_read(&from, &item) != PIPIT_OK) abort();
    pipit_wire_write(&copy, &item);
  }
  if (copy.overflowed || copy.length != length || memcmp(copy.bytes, bytes, length) != 0) abort();
  if (pipit_wire_check(bytes, length - 1) == PIPIT_OK) abort();
  return 0;
}
