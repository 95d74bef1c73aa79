/* sort.h: a stable sort of ids by integer keys, in linear time. */
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef struct {
  uint64_t key;
  uint32_t id;
} pipit_ranked;

typedef PIPIT_ARRAY(pipit_ranked) pipit_ranking;

/* Sorts LIST by ascending key.  SCRATCH is working memory, worth keeping between calls. */
void pipit_sort(pipit_ranking *list, pipit_ranking *scratch);

/* A key that orders as VALUE does. */
static inline uint64_t pipit_float_key(float value) {
  const union {
    float value;
    uint32_t bits;
  } number = {value + 0.0F}; /* The sum turns minus zero into zero. */
  return number.bits >> 31 ? ~number.bits : number.bits | 0x80000000U;
}
