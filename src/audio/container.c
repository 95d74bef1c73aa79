#include "audio/container.h"

#include <string.h>

typedef struct {
  const uint8_t *bytes;
  size_t length;
} span;

static span skip(span whole, size_t count) {
  if (count > whole.length) count = whole.length;
  return (span){whole.bytes + count, whole.length - count};
}

static bool starts_with(span whole, const char *magic) {
  return whole.length >= strlen(magic) && memcmp(whole.bytes, magic, strlen(magic)) == 0;
}

static uint32_t read_u32(const uint8_t *bytes, bool big_endian) {
  uint32_t value = 0;
  for (int i = 0; i < 4; i++) value = value << 8 | bytes[big_endian ? i : 3 - i];
  return value;
}

pipit_status pipit_container_cut_off(void) {
  return pipit_fail(PIPIT_ERROR_FORMAT, "the file is cut off or damaged");
}

static pipit_status check_wav(span file, bool big_endian) {
  /* A program that writes to a pipe cannot go back to the header, and states a huge size. */
  const uint32_t unknown_size = 0x7FFF0000;
  for (span rest = skip(file, 12); rest.length >= 8;) {
    const uint32_t size = read_u32(rest.bytes + 4, big_endian);
    if (starts_with(rest, "data")) {
      /* Others state no size at first, and go back to it last. */
      if (size == 0 && rest.length > 8) break;
      if (size <= rest.length - 8 || size >= unknown_size) return PIPIT_OK;
    }
    rest = skip(skip(rest, 8), size);
    /* Not every program pads a chunk of odd size. */
    if (size % 2 == 1 && rest.length > 0 && rest.bytes[0] == 0) rest = skip(rest, 1);
  }
  return pipit_container_cut_off();
}

static pipit_status check_ogg(span rest) {
  enum { HEADER = 27, FLAGS = 5, LAST_PAGE = 4 };
  bool ended = false;
  while (rest.length >= HEADER && starts_with(rest, "OggS")) {
    const size_t segments = rest.bytes[HEADER - 1];
    size_t size = HEADER + segments;
    for (size_t i = HEADER; i < HEADER + segments && i < rest.length; i++) size += rest.bytes[i];
    if (size > rest.length) return pipit_container_cut_off();
    ended = ended || (rest.bytes[FLAGS] & LAST_PAGE);
    rest = skip(rest, size);
  }
  return ended ? PIPIT_OK : pipit_container_cut_off();
}

size_t pipit_container_start(const uint8_t *file, size_t length) {
  enum { HEADER = 10, FLAGS = 5, HAS_FOOTER = 0x10 };
  span rest = {file, length};
  while (rest.length >= HEADER && starts_with(rest, "ID3")) {
    size_t size = 0;
    for (int i = 6; i < HEADER; i++) size = size << 7 | (rest.bytes[i] & 0x7F);
    rest = skip(rest, size + (rest.bytes[FLAGS] & HAS_FOOTER ? 2 * HEADER : HEADER));
    while (rest.length > 0 && rest.bytes[0] == 0) rest = skip(rest, 1);
  }
  return length - rest.length;
}

static bool is_mp3(span body) {
  enum { SMALLEST = 64 };
  return body.length >= SMALLEST && body.bytes[0] == 0xFF && body.bytes[1] >= 0xE0;
}

/* Encoders put the counts of frames and bytes in the first frame, after its side information.
   Returns the second, or zero. */
static uint32_t stated_mp3_bytes(span body) {
  enum { HAS_BOTH_COUNTS = 3 };
  const bool mpeg1 = (body.bytes[1] & 0x18) == 0x18, mono = body.bytes[3] >> 6 == 3;
  const span counts = skip(body, 4 + (mpeg1 ? (mono ? 17 : 32) : (mono ? 9 : 17)));
  const bool stated = (starts_with(counts, "Xing") || starts_with(counts, "Info")) &&
                      (counts.bytes[7] & HAS_BOTH_COUNTS) == HAS_BOTH_COUNTS;
  return stated ? read_u32(counts.bytes + 12, true) : 0;
}

bool pipit_container_is_bare_mp3(const uint8_t *file, size_t length) {
  const span body = skip((span){file, length}, pipit_container_start(file, length));
  return is_mp3(body) && stated_mp3_bytes(body) == 0;
}

pipit_status pipit_container_check(const uint8_t *file, size_t length) {
  const span whole = {file, length};
  if (length == 0) return pipit_fail(PIPIT_ERROR_FORMAT, "the file is empty");
  const span body = skip(whole, pipit_container_start(file, length));
  if (body.length < 12) return pipit_container_cut_off();
  if ((starts_with(body, "RIFF") || starts_with(body, "RIFX")) &&
      starts_with(skip(body, 8), "WAVE"))
    return check_wav(body, starts_with(body, "RIFX"));
  if (starts_with(body, "OggS")) return check_ogg(body);
  if (starts_with(body, "fLaC")) return PIPIT_OK; /* Only decoding its end can tell. */
  if (is_mp3(body))                               /* Some encoders count the tags too. */
    return stated_mp3_bytes(body) > length ? pipit_container_cut_off() : PIPIT_OK;
  if (starts_with(whole, "version https://git-lfs"))
    return pipit_fail(PIPIT_ERROR_FORMAT, "this is a pointer of Git LFS; run git lfs pull");
  return pipit_fail(PIPIT_ERROR_FORMAT, "this is not a WAV, Ogg, FLAC or MP3 file");
}
