/* collector.c: the garbage collector's controls, and its counters without the garbage of gc-stats.
 */
#include "bind/primitive.h"

#include <libguile/bdw-gc.h>

#define MAX_ALLOWANCE (256 << 20)
#define MAX_DIVISOR 100

PRIMITIVE(allocated_bytes, "%allocated-bytes", 0, (void),
          "Return how many bytes all threads have allocated, give or take a few pages.") {
  return scm_from_size_t(GC_get_total_bytes());
}

PRIMITIVE(collections, "%collections", 0, (void), "Return how many collections there have been.") {
  return scm_from_size_t(GC_get_gc_no());
}

PRIMITIVE(garbage_bytes, "%garbage-bytes", 0, (void),
          "Return how many bytes have been allocated since the last collection.") {
  return scm_from_size_t(GC_get_bytes_since_gc());
}

PRIMITIVE(used_bytes, "%used-bytes", 0, (void), "Return how many bytes of the heap are in use.") {
  /* GC_get_memory_use counts a large object eight times over in some versions. */
  return scm_from_size_t(GC_get_heap_size() - GC_get_free_bytes());
}

PRIMITIVE(collect, "%collect!", 0, (void),
          "Collect garbage.  Unlike gc, leave the finalizers to their own thread.") {
  GC_gcollect();
  return SCM_UNSPECIFIED;
}

PRIMITIVE(set_thrift, "%set-thrift!", 1, (SCM divisor),
          "Have the heap collected, and not grown, once about twice its live bytes over DIVISOR\n"
          "have been allocated.  Return the last DIVISOR.") {
  const GC_word before = GC_get_free_space_divisor();
  GC_set_free_space_divisor(scm_to_unsigned_integer(divisor, 1, MAX_DIVISOR));
  return scm_from_size_t(before < MAX_DIVISOR ? before : MAX_DIVISOR);
}

static void *set_least_garbage(void *bytes) {
  GC_set_min_bytes_allocd(*(const size_t *)bytes);
  return NULL;
}

PRIMITIVE(allow_garbage, "%allow-garbage!", 1, (SCM bytes),
          "Have the heap grow, and not be collected, while less than BYTES have been allocated.") {
  size_t least = scm_to_unsigned_integer(bytes, 1, MAX_ALLOWANCE);
  GC_call_with_alloc_lock(set_least_garbage, &least);
  return SCM_UNSPECIFIED;
}
