/* wire.h: plain data as bytes.

   A packet is one value.  A value is a byte for its kind, and then what that kind needs; the values
   in a list or a vector follow it.  Each value has just one spelling, and a kind is never a
   reference to anything, so a packet cannot stand for more than its size. */
#pragma once

#include "base/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Of these bytes and of all that (pipit net) says in them.  Peers must have the same. */
#define PIPIT_WIRE_VERSION 1

#define PIPIT_WIRE_MAX_SIZE 65536
#define PIPIT_WIRE_MAX_DEPTH 33 /* A game's data has one less, since it is sent in a list. */
#define PIPIT_WIRE_MAX_SYMBOL 255

typedef enum {
  PIPIT_WIRE_FALSE,
  PIPIT_WIRE_TRUE,
  PIPIT_WIRE_INTEGER,
  PIPIT_WIRE_RATIO,
  PIPIT_WIRE_CHARACTER,
  PIPIT_WIRE_FLOAT,
  PIPIT_WIRE_VEC2,
  PIPIT_WIRE_RECT,
  PIPIT_WIRE_COLOR,
  PIPIT_WIRE_STRING,
  PIPIT_WIRE_SYMBOL,
  PIPIT_WIRE_BYTES,
  PIPIT_WIRE_LIST,
  PIPIT_WIRE_DOTTED, /* A list whose last value is its tail. */
  PIPIT_WIRE_VECTOR,
  PIPIT_WIRE_KINDS
} pipit_wire_kind;

/* A value, without those that are in it. */
typedef struct {
  pipit_wire_kind kind;
  int64_t integer;      /* Also a numerator. */
  uint64_t count;       /* Of values or bytes; also a denominator, or a character's code. */
  double floats[4];     /* As many as pipit_wire_floats says. */
  const uint8_t *bytes; /* Within the packet. */
} pipit_wire_item;

typedef struct {
  const uint8_t *at;
  size_t left;
} pipit_wire_reader;

/* A zeroed writer is empty. */
typedef struct {
  uint8_t bytes[PIPIT_WIRE_MAX_SIZE];
  size_t length;
  bool overflowed;
} pipit_wire_writer;

size_t pipit_wire_floats(pipit_wire_kind kind);

/* Fails unless the packet is exactly one value, within the limits.  Allocates nothing. */
pipit_status pipit_wire_check(const uint8_t *bytes, size_t length);

/* Takes the next item.  That cannot fail in a packet that has been checked. */
pipit_status pipit_wire_read(pipit_wire_reader *from, pipit_wire_item *out);

void pipit_wire_write(pipit_wire_writer *to, const pipit_wire_item *item);
