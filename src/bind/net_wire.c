/* net_wire.c: Scheme's plain data as packets, and back. */
#include "bind/primitive.h"
#include "net/wire.h"

/* From PIPIT_WIRE_VEC2 on.  Only Scheme can make them or look into them. */
#define RECORD_KINDS 3

static SCM read_value(pipit_wire_reader *from, SCM make);

static SCM read_list(pipit_wire_reader *from, uint64_t count, bool dotted, SCM make) {
  SCM reversed = SCM_EOL;
  for (uint64_t i = dotted; i < count; i++) reversed = scm_cons(read_value(from, make), reversed);
  return scm_reverse_x(reversed, dotted ? read_value(from, make) : SCM_EOL);
}

static SCM read_record(const pipit_wire_item *item, SCM make) {
  SCM floats = SCM_EOL;
  for (size_t i = pipit_wire_floats(item->kind); i--;)
    floats = scm_cons(scm_from_double(item->floats[i]), floats);
  return scm_call_2(make, scm_from_uint(item->kind - PIPIT_WIRE_VEC2), floats);
}

static SCM read_value(pipit_wire_reader *from, SCM make) {
  pipit_wire_item item;
  pipit_check(pipit_wire_read(from, &item));
  const char *const text = (const char *)item.bytes;
  switch (item.kind) {
  case PIPIT_WIRE_FALSE: return SCM_BOOL_F;
  case PIPIT_WIRE_TRUE: return SCM_BOOL_T;
  case PIPIT_WIRE_INTEGER: return scm_from_int64(item.integer);
  case PIPIT_WIRE_RATIO:
    return scm_divide(scm_from_int64(item.integer), scm_from_uint64(item.count));
  case PIPIT_WIRE_CHARACTER: return scm_integer_to_char(scm_from_uint64(item.count));
  case PIPIT_WIRE_FLOAT: return scm_from_double(item.floats[0]);
  case PIPIT_WIRE_STRING: return scm_from_utf8_stringn(text, item.count);
  /* Guile's table of symbols is weak.  That of keywords is not, so the wire has none. */
  case PIPIT_WIRE_SYMBOL: return scm_string_to_symbol(scm_from_utf8_stringn(text, item.count));
  case PIPIT_WIRE_BYTES: return pipit_from_bytes(item.bytes, item.count);
  case PIPIT_WIRE_LIST: return read_list(from, item.count, false, make);
  case PIPIT_WIRE_DOTTED: return read_list(from, item.count, true, make);
  case PIPIT_WIRE_VECTOR: return scm_vector(read_list(from, item.count, false, make));
  default: return read_record(&item, make);
  }
}

PRIMITIVE(decode, "%decode-packet", 2, (SCM packet, SCM make),
          "Return the value of the bytevector PACKET, or raise an error.  MAKE is called with 0, 1 "
          "or 2 for a vec2, a rect or a colour, and with a list of its floats.") {
  const size_t length = scm_c_bytevector_length(packet);
  pipit_wire_reader from = {pipit_to_bytes(packet, length), length};
  pipit_check(pipit_wire_check(from.at, length));
  const SCM value = read_value(&from, make);
  scm_remember_upto_here_1(packet);
  return value;
}

typedef struct {
  pipit_wire_writer *writer;
  SCM take_apart;
} encoder;

static void put(encoder to, pipit_wire_item item) {
  pipit_wire_write(to.writer, &item);
  if (to.writer->overflowed) pipit_raise("the data is larger than 64 KiB, or contains itself");
}

static void put_bytes(encoder to, pipit_wire_kind kind, SCM bytes) {
  put(to, (pipit_wire_item){kind, .count = SCM_BYTEVECTOR_LENGTH(bytes),
                            .bytes = (const uint8_t *)SCM_BYTEVECTOR_CONTENTS(bytes)});
  scm_remember_upto_here_1(bytes);
}

static void put_record(encoder to, SCM record) {
  const SCM parts = scm_call_1(to.take_apart, record);
  pipit_wire_item item = {.kind = PIPIT_WIRE_VEC2 +
                                  scm_to_unsigned_integer(scm_car(parts), 0, RECORD_KINDS - 1)};
  for (size_t i = 0; i < pipit_wire_floats(item.kind); i++)
    item.floats[i] = scm_to_double(scm_list_ref(parts, scm_from_size_t(i + 1)));
  put(to, item);
}

static void put_value(encoder to, SCM value, uint32_t depth);

static void put_list(encoder to, SCM list, uint32_t depth) {
  uint64_t count = 0;
  SCM tail = list;
  for (; scm_is_pair(tail) && count <= PIPIT_WIRE_MAX_SIZE; tail = SCM_CDR(tail)) count++;
  const bool dotted = !scm_is_eq(tail, SCM_EOL);
  put(to, (pipit_wire_item){dotted ? PIPIT_WIRE_DOTTED : PIPIT_WIRE_LIST, .count = count + dotted});
  for (; count--; list = scm_cdr(list)) put_value(to, scm_car(list), depth + 1);
  if (dotted) put_value(to, tail, depth + 1);
}

static bool is_int64(SCM value) { return scm_is_signed_integer(value, INT64_MIN, INT64_MAX); }

static bool is_plain_bytevector(SCM value) {
  return scm_is_bytevector(value) &&
         (SCM_BYTEVECTOR_ELEMENT_TYPE(value) == SCM_ARRAY_ELEMENT_TYPE_VU8 ||
          SCM_BYTEVECTOR_ELEMENT_TYPE(value) == SCM_ARRAY_ELEMENT_TYPE_U8);
}

static void put_value(encoder to, SCM value, uint32_t depth) {
  if (depth > PIPIT_WIRE_MAX_DEPTH) pipit_raise("the data is nested too deep, or contains itself");
  if (scm_is_eq(value, SCM_BOOL_F) || scm_is_eq(value, SCM_BOOL_T)) {
    put(to, (pipit_wire_item){.kind = scm_is_true(value) ? PIPIT_WIRE_TRUE : PIPIT_WIRE_FALSE});
  } else if (is_int64(value)) {
    put(to, (pipit_wire_item){PIPIT_WIRE_INTEGER, .integer = scm_to_int64(value)});
  } else if (SCM_FRACTIONP(value) && is_int64(scm_numerator(value)) &&
             is_int64(scm_denominator(value))) {
    put(to, (pipit_wire_item){PIPIT_WIRE_RATIO, .integer = scm_to_int64(scm_numerator(value)),
                              .count = scm_to_uint64(scm_denominator(value))});
  } else if (SCM_REALP(value)) {
    put(to, (pipit_wire_item){PIPIT_WIRE_FLOAT, .floats = {scm_to_double(value)}});
  } else if (SCM_CHARP(value)) {
    put(to, (pipit_wire_item){PIPIT_WIRE_CHARACTER, .count = (uint64_t)SCM_CHAR(value)});
  } else if (scm_is_string(value)) {
    put_bytes(to, PIPIT_WIRE_STRING, scm_string_to_utf8(value));
  } else if (scm_is_symbol(value) && scm_is_true(scm_symbol_interned_p(value))) {
    put_bytes(to, PIPIT_WIRE_SYMBOL, scm_string_to_utf8(scm_symbol_to_string(value)));
  } else if (is_plain_bytevector(value)) {
    put_bytes(to, PIPIT_WIRE_BYTES, value);
  } else if (scm_is_pair(value) || scm_is_eq(value, SCM_EOL)) {
    put_list(to, value, depth);
  } else if (scm_is_vector(value)) {
    put(to, (pipit_wire_item){PIPIT_WIRE_VECTOR, .count = scm_c_vector_length(value)});
    for (size_t i = 0; i < scm_c_vector_length(value); i++)
      put_value(to, scm_c_vector_ref(value, i), depth + 1);
  } else {
    put_record(to, value);
  }
}

PRIMITIVE(encode, "%encode-packet", 2, (SCM value, SCM take_apart),
          "Return VALUE as a packet, or raise an error.  TAKE-APART is called with any part that "
          "C does not know, and returns a list of what %decode-packet's MAKE gets.") {
  pipit_wire_writer writer; /* Too large to clear for each packet. */
  writer.length = 0;
  writer.overflowed = false;
  put_value((encoder){&writer, take_apart}, value, 0);
  pipit_check(pipit_wire_check(writer.bytes, writer.length));
  return pipit_from_bytes(writer.bytes, writer.length);
}
