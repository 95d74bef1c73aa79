#include "format/inflate.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static pipit_status too_long(size_t size) {
  return pipit_fail_at(0, "the compressed data inflates past its stated size of %zu bytes", size);
}

static pipit_status check_size(size_t found, size_t size) {
  return found == size
             ? PIPIT_OK
             : pipit_fail_at(0, "the compressed data holds %zu bytes, not %zu", found, size);
}

static pipit_status damaged(const char *reason) {
  return pipit_fail_at(0, "the compressed data is damaged (%s)", reason);
}

static pipit_status inflate_zlib(const uint8_t *data, size_t length, uint8_t *out, size_t size) {
  enum { EITHER_HEADER = 32 };
  z_stream stream = {.next_in = data, .avail_in = (uInt)length, .avail_out = (uInt)size};
  if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK)
    return pipit_fail(PIPIT_ERROR_PLATFORM, "out of memory");
  uint8_t spare;
  stream.next_out = size ? out : &spare;
  int result = inflate(&stream, Z_NO_FLUSH);
  if (result == Z_OK && stream.avail_out == 0) { /* One more byte tells too long from cut off. */
    stream.next_out = &spare;
    stream.avail_out = 1;
    result = inflate(&stream, Z_NO_FLUSH);
  }
  const pipit_status status = stream.total_out > size ? too_long(size)
                              : result == Z_STREAM_END
                                  ? check_size(stream.total_out, size)
                                  : damaged(stream.msg ? stream.msg : "cut off");
  inflateEnd(&stream);
  return status;
}

static pipit_status inflate_zstd(const uint8_t *data, size_t length, uint8_t *out, size_t size) {
  const size_t result = ZSTD_decompress(out, size, data, length);
  if (!ZSTD_isError(result)) return check_size(result, size);
  return ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall
             ? too_long(size)
             : damaged(ZSTD_getErrorName(result));
}

pipit_status pipit_inflate(pipit_compression compression, const uint8_t *data, size_t length,
                           uint8_t *out, size_t size) {
  return (compression == PIPIT_ZSTD ? inflate_zstd : inflate_zlib)(data, length, out, size);
}
