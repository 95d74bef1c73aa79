/* collector.c: the garbage collector's counters, without the garbage that gc-stats makes. */
#include "bind/primitive.h"

#include <libguile/bdw-gc.h>

PRIMITIVE(allocated_bytes, "%allocated-bytes", 0, (void),
          "Return how many bytes all threads have allocated, give or take a few pages.") {
  return scm_from_size_t(GC_get_total_bytes());
}

PRIMITIVE(collections, "%collections", 0, (void), "Return how many collections there have been.") {
  return scm_from_size_t(GC_get_gc_no());
}
