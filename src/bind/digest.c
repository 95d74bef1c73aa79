/* digest.c: hashing Scheme's plain values, the same in every process and with every Guile. */
#include "bind/primitive.h"

#include <math.h>
#include <string.h>

#define DIGEST_BITS 60 /* A fixnum holds them. */

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15U + 1;
  return hash ^ hash >> 29;
}

static uint64_t mix_bytes(uint64_t hash, const uint8_t *bytes, size_t size) {
  hash = mix(hash, size);
  for (size_t at = 0; at < size; at += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, bytes + at, size - at < sizeof word ? size - at : sizeof word);
    hash = mix(hash, word);
  }
  return hash;
}

static uint64_t mix_string(uint64_t hash, SCM string) {
  const size_t length = scm_c_string_length(string);
  for (size_t i = 0; i < length; i++) hash = mix(hash, SCM_CHAR(scm_c_string_ref(string, i)));
  return mix(hash, length);
}

static uint64_t mix_double(uint64_t hash, double number) {
  uint64_t bits = number != 0; /* All NaNs are one, and so are both zeros. */
  if (number != 0 && !isnan(number)) memcpy(&bits, &number, sizeof bits);
  return mix(hash, bits);
}

static uint64_t mix_atom(uint64_t hash, SCM atom) {
  if (scm_is_signed_integer(atom, INT64_MIN, INT64_MAX))
    return mix(mix(hash, 'i'), (uint64_t)scm_to_int64(atom));
  if (SCM_REALP(atom)) return mix_double(mix(hash, 'f'), SCM_REAL_VALUE(atom));
  if (scm_is_bool(atom)) return mix(mix(hash, 'b'), scm_is_true(atom));
  if (SCM_CHARP(atom)) return mix(mix(hash, 'c'), SCM_CHAR(atom));
  if (scm_is_string(atom)) return mix_string(mix(hash, 's'), atom);
  if (scm_is_symbol(atom)) return mix_string(mix(hash, 'y'), scm_symbol_to_string(atom));
  if (scm_is_keyword(atom))
    return mix_string(mix(hash, 'k'), scm_symbol_to_string(scm_keyword_to_symbol(atom)));
  if (scm_is_number(atom))
    return mix_string(mix(hash, 'n'), scm_number_to_string(atom, scm_from_int(16)));
  if (scm_is_bytevector(atom))
    return mix_bytes(mix(hash, 'v'), (const uint8_t *)SCM_BYTEVECTOR_CONTENTS(atom),
                     SCM_BYTEVECTOR_LENGTH(atom));
  return mix(hash, scm_is_null(atom) ? '(' : '?');
}

static SCM from_hash(uint64_t hash) { return scm_from_uint64(mix(hash, 0) >> (64 - DIGEST_BITS)); }

PRIMITIVE(mix_digest, "%mix-digest", 2, (SCM digest, SCM atom),
          "Return the integer DIGEST with ATOM mixed in: a number, boolean, character, string,\n"
          "symbol, keyword, bytevector or the empty list.  All other objects count as the same.") {
  return from_hash(mix_atom(scm_to_uint64(digest), atom));
}

PRIMITIVE(mix_digest_doubles, "%mix-digest-doubles", 4,
          (SCM digest, SCM bytes, SCM start, SCM size),
          "Return the integer DIGEST with the doubles in SIZE of the BYTES from START mixed in.") {
  const size_t length = scm_c_bytevector_length(bytes);
  const size_t first = scm_to_unsigned_integer(start, 0, length);
  const size_t end = first + scm_to_unsigned_integer(size, 0, length - first);
  const uint8_t *const all = pipit_to_bytes(bytes, length);
  uint64_t hash = scm_to_uint64(digest);
  for (size_t at = first; end - at >= sizeof(double); at += sizeof(double)) {
    double number;
    memcpy(&number, all + at, sizeof number);
    hash = mix_double(hash, number);
  }
  return from_hash(hash);
}
