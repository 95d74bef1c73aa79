#include "base/sort.h"

#include <stdbool.h>

static void sort_by_byte(const pipit_ranking *from, pipit_ranking *to, int shift) {
  uint32_t starts[256] = {0};
  for (uint32_t i = 0; i < from->count; i++) starts[from->items[i].key >> shift & 255]++;
  for (uint32_t byte = 0, total = 0; byte < 256; byte++) {
    const uint32_t count = starts[byte];
    starts[byte] = total;
    total += count;
  }
  for (uint32_t i = 0; i < from->count; i++)
    to->items[starts[from->items[i].key >> shift & 255]++] = from->items[i];
  to->count = from->count;
}

void pipit_sort(pipit_ranking *list, pipit_ranking *scratch) {
  uint64_t varying = 0;
  bool sorted = true;
  for (uint32_t i = 1; i < list->count; i++) {
    varying |= list->items[i].key ^ list->items[0].key;
    sorted &= list->items[i - 1].key <= list->items[i].key;
  }
  if (sorted) return;

  PIPIT_RESERVE(*scratch, list->count);
  for (int shift = 0; shift < 64; shift += 8) {
    if (!(varying >> shift & 255)) continue;
    sort_by_byte(list, scratch, shift);
    const pipit_ranking spent = *list;
    *list = *scratch;
    *scratch = spent;
  }
}
