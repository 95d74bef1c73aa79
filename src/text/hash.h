/* hash.h: the hash function of the caches of layouts and of shaped pieces. */
#pragma once

#include <stdint.h>

/* HASH, with WORD mixed into all of its bits. */
static inline uint32_t pipit_hash(uint32_t hash, uint32_t word) {
  const uint64_t product = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
  return (uint32_t)(product >> 32) ^ (uint32_t)product;
}
