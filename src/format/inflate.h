/* inflate.h: compressed data whose size is known beforehand, and so cannot grow past it. */
#pragma once

#include "format/failure.h"

#include <stddef.h>

typedef enum {
  PIPIT_ZLIB, /* With a zlib or a gzip header. */
  PIPIT_ZSTD
} pipit_compression;

/* Fills the SIZE bytes at OUT from DATA.  Fails, naming no line, if DATA is damaged or holds more
   or fewer bytes.  LENGTH and SIZE are below 4 GiB. */
pipit_status pipit_inflate(pipit_compression compression, const uint8_t *data, size_t length,
                           uint8_t *out, size_t size);
