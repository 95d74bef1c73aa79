/* bytes.h: reading a binary file from front to back, least significant byte first.

   A read past the end gives zeros and is remembered, so a reader checks once, where it stops. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const uint8_t *at;
  size_t left;
  bool overrun;
} pipit_bytes;

/* Takes the next COUNT bytes; if there are fewer, all that are left. */
static inline pipit_bytes pipit_take(pipit_bytes *from, size_t count) {
  from->overrun |= count > from->left;
  const pipit_bytes taken = {from->at, count > from->left ? from->left : count, false};
  if (taken.left) from->at += taken.left;
  from->left -= taken.left;
  return taken;
}

static inline uint32_t pipit_take_number(pipit_bytes *from, size_t width) {
  const pipit_bytes digits = pipit_take(from, width);
  uint32_t value = 0;
  for (size_t i = 0; i < digits.left; i++) value |= (uint32_t)digits.at[i] << 8 * i;
  return value;
}

static inline uint8_t pipit_take_u8(pipit_bytes *from) {
  return (uint8_t)pipit_take_number(from, 1);
}

static inline uint16_t pipit_take_u16(pipit_bytes *from) {
  return (uint16_t)pipit_take_number(from, 2);
}

static inline uint32_t pipit_take_u32(pipit_bytes *from) { return pipit_take_number(from, 4); }
static inline int16_t pipit_take_i16(pipit_bytes *from) { return (int16_t)pipit_take_u16(from); }
static inline int32_t pipit_take_i32(pipit_bytes *from) { return (int32_t)pipit_take_u32(from); }
