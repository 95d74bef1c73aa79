#include "net/wire.h"

#include <math.h>
#include <string.h>

#define MORE 0x80U /* In a byte of a number, whose other bits are its next seven. */

size_t pipit_wire_floats(pipit_wire_kind kind) {
  switch (kind) {
  case PIPIT_WIRE_FLOAT: return 1;
  case PIPIT_WIRE_VEC2: return 2;
  case PIPIT_WIRE_RECT:
  case PIPIT_WIRE_COLOR: return 4;
  default: return 0;
  }
}

static bool has_integer(pipit_wire_kind kind) {
  return kind == PIPIT_WIRE_INTEGER || kind == PIPIT_WIRE_RATIO;
}

static bool has_bytes(pipit_wire_kind kind) {
  return kind == PIPIT_WIRE_STRING || kind == PIPIT_WIRE_SYMBOL || kind == PIPIT_WIRE_BYTES;
}

static bool has_values(pipit_wire_kind kind) {
  return kind == PIPIT_WIRE_LIST || kind == PIPIT_WIRE_DOTTED || kind == PIPIT_WIRE_VECTOR;
}

static bool has_count(pipit_wire_kind kind) {
  return has_bytes(kind) || has_values(kind) || kind == PIPIT_WIRE_RATIO ||
         kind == PIPIT_WIRE_CHARACTER;
}

/* Writing. */

static void put(pipit_wire_writer *to, const void *bytes, uint64_t count) {
  to->overflowed |= count > sizeof to->bytes - to->length;
  if (to->overflowed || !count) return;
  memcpy(to->bytes + to->length, bytes, count);
  to->length += count;
}

static void put_byte(pipit_wire_writer *to, uint64_t value) {
  put(to, &(uint8_t){(uint8_t)value}, 1);
}

static void put_number(pipit_wire_writer *to, uint64_t number) {
  for (; number >= MORE; number >>= 7) put_byte(to, number | MORE);
  put_byte(to, number);
}

static void put_float(pipit_wire_writer *to, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  for (size_t i = 0; i < sizeof bits; i++) put_byte(to, bits >> 8 * i);
}

void pipit_wire_write(pipit_wire_writer *to, const pipit_wire_item *item) {
  const uint64_t doubled = (uint64_t)item->integer << 1; /* The sign goes in the lowest bit. */
  put_byte(to, item->kind);
  if (has_integer(item->kind)) put_number(to, item->integer < 0 ? ~doubled : doubled);
  if (has_count(item->kind)) put_number(to, item->count);
  if (has_bytes(item->kind)) put(to, item->bytes, item->count);
  for (size_t i = 0; i < pipit_wire_floats(item->kind); i++) put_float(to, item->floats[i]);
}

/* Reading. */

static bool take(pipit_wire_reader *from, uint64_t count, const uint8_t **out) {
  if (count > from->left) return false;
  *out = from->at;
  from->at += count;
  from->left -= count;
  return true;
}

static bool take_number(pipit_wire_reader *from, uint64_t *out) {
  const uint8_t *byte;
  *out = 0;
  for (uint32_t shift = 0; take(from, 1, &byte); shift += 7) {
    if (shift == 63 && *byte > 1) return false;
    *out |= (uint64_t)(*byte & ~MORE) << shift;
    if (*byte < MORE) return *byte || !shift;
  }
  return false;
}

static bool take_float(pipit_wire_reader *from, double *out) {
  const uint8_t *bytes;
  uint64_t bits = 0;
  if (!take(from, sizeof bits, &bytes)) return false;
  for (size_t i = 0; i < sizeof bits; i++) bits |= (uint64_t)bytes[i] << 8 * i;
  memcpy(out, &bits, sizeof bits);
  return true;
}

static bool take_parts(pipit_wire_reader *from, pipit_wire_item *item) {
  uint64_t doubled = 0;
  if (has_integer(item->kind) && !take_number(from, &doubled)) return false;
  item->integer = doubled & 1 ? -(int64_t)(doubled >> 1) - 1 : (int64_t)(doubled >> 1);
  if (has_count(item->kind) && !take_number(from, &item->count)) return false;
  if (has_bytes(item->kind)) return take(from, item->count, &item->bytes);
  if (has_values(item->kind)) return item->count <= from->left;
  for (size_t i = 0; i < pipit_wire_floats(item->kind); i++)
    if (!take_float(from, &item->floats[i])) return false;
  return true;
}

static pipit_status refuse(const char *cause) {
  return pipit_fail(PIPIT_ERROR_FORMAT, "%s", cause);
}

pipit_status pipit_wire_read(pipit_wire_reader *from, pipit_wire_item *out) {
  const uint8_t *kind;
  *out = (pipit_wire_item){0};
  if (!take(from, 1, &kind)) return refuse("a value is missing");
  if (*kind >= PIPIT_WIRE_KINDS) return refuse("a value is of no known kind");
  out->kind = (pipit_wire_kind)*kind;
  return take_parts(from, out) ? PIPIT_OK : refuse("a value is cut short or misspelt");
}

/* Checking. */

static bool is_character(uint64_t code) {
  return code < 0xD800 || (code > 0xDFFF && code <= 0x10FFFF);
}

static bool is_utf8(const uint8_t *at, size_t left) {
  static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
  while (left) {
    const size_t more = (size_t)(*at >= 0xC0) + (*at >= 0xE0) + (*at >= 0xF0);
    if (more >= left || *at >= 0xF8 || (*at & 0xC0) == 0x80) return false;
    uint32_t code = *at & (0x7FU >> more);
    for (size_t i = 1; i <= more; i++) {
      if ((at[i] & 0xC0) != 0x80) return false;
      code = code << 6 | (at[i] & 0x3FU);
    }
    if (code < least[more] || !is_character(code)) return false;
    at += more + 1;
    left -= more + 1;
  }
  return true;
}

static bool is_in_lowest_terms(int64_t numerator, uint64_t denominator) {
  uint64_t a = numerator < 0 ? -(uint64_t)numerator : (uint64_t)numerator;
  for (uint64_t b = denominator; b;) {
    const uint64_t rest = a % b;
    a = b;
    b = rest;
  }
  return a == 1 && denominator > 1;
}

static bool are_within(const double floats[4], double low, double high) {
  for (size_t i = 0; i < 4; i++)
    if (!isfinite(floats[i]) || floats[i] < low || floats[i] > high) return false;
  return true;
}

/* Returns what is wrong with ITEM itself, or null. */
static const char *fault_of(const pipit_wire_item *item) {
  switch (item->kind) {
  case PIPIT_WIRE_RATIO:
    return is_in_lowest_terms(item->integer, item->count) ? NULL : "a ratio is not in lowest terms";
  case PIPIT_WIRE_CHARACTER: return is_character(item->count) ? NULL : "a character is not Unicode";
  case PIPIT_WIRE_RECT:
    return are_within(item->floats, -HUGE_VAL, HUGE_VAL) ? NULL : "a rectangle is not finite";
  case PIPIT_WIRE_COLOR: return are_within(item->floats, 0, 1) ? NULL : "a colour is out of range";
  case PIPIT_WIRE_SYMBOL:
    if (item->count > PIPIT_WIRE_MAX_SYMBOL) return "a symbol is longer than 255 bytes";
    return is_utf8(item->bytes, item->count) ? NULL : "a symbol is not UTF-8";
  case PIPIT_WIRE_STRING: return is_utf8(item->bytes, item->count) ? NULL : "a string is not UTF-8";
  case PIPIT_WIRE_DOTTED: return item->count >= 2 ? NULL : "a pair lacks a part";
  default: return NULL;
  }
}

static pipit_status check_value(pipit_wire_reader *from, uint32_t depth, bool is_tail) {
  pipit_wire_item item;
  if (pipit_wire_read(from, &item) != PIPIT_OK) return PIPIT_ERROR_FORMAT;
  const char *const fault = fault_of(&item);
  if (fault) return refuse(fault);
  if (!has_values(item.kind)) return PIPIT_OK;
  if (is_tail && item.kind != PIPIT_WIRE_VECTOR) return refuse("a list is spelt as a pair");
  if (depth == PIPIT_WIRE_MAX_DEPTH) return refuse("the data is nested too deep");
  for (uint64_t left = item.count; left--;)
    if (check_value(from, depth + 1, item.kind == PIPIT_WIRE_DOTTED && !left) != PIPIT_OK)
      return PIPIT_ERROR_FORMAT;
  return PIPIT_OK;
}

pipit_status pipit_wire_check(const uint8_t *bytes, size_t length) {
  pipit_wire_reader from = {bytes, length};
  if (length > PIPIT_WIRE_MAX_SIZE) return refuse("the data is too large");
  if (check_value(&from, 0, false) != PIPIT_OK) return PIPIT_ERROR_FORMAT;
  return from.left ? refuse("more follows the value") : PIPIT_OK;
}
