/* roots.c: spares the collector most of the static data that it would scan at each collection.

   The data of Guile's code images is megabytes of pointers into the same image.  Images lie between
   the sections of the heap, so the collector looks each of these up, only to find that it is not
   its own.  A comparison tells as much, so we take those roots over and hand on what is left.
   Images are never unloaded, and neither is this. */
#include "base/array.h"
#include "bind/code_image.h"
#include "bind/primitive.h"

#include <libguile/bdw-gc.h>

#include <gc/gc_mark.h>
#include <stdlib.h>
#include <string.h>

#define MAX_IMAGES 2048

typedef struct {
  uintptr_t start, size;
  uintptr_t *roots;
  size_t count;
} code_image;

/* None of this may be static, where the collector would scan it. */
typedef struct {
  code_image images[MAX_IMAGES];
  size_t image_count, root_count, sifted_count;
  uintptr_t *sifted; /* With room for every root. */
  GC_push_other_roots_proc push_others;
} sieve;

static sieve *the_sieve;

/* The world is stopped. */
static void push_sifted_roots(void) {
  const uintptr_t heap = (uintptr_t)GC_least_plausible_heap_addr;
  const uintptr_t heap_size = (uintptr_t)GC_greatest_plausible_heap_addr - heap;
  uintptr_t *const sifted = the_sieve->sifted;
  size_t count = 0;
  for (size_t i = 0; i < the_sieve->image_count; i++) {
    const code_image image = the_sieve->images[i];
    for (size_t j = 0; j < image.count; j++) {
      const uintptr_t word = image.roots[j];
      sifted[count] = word;
      count += (word - heap <= heap_size) & (word - image.start >= image.size);
    }
  }
  the_sieve->sifted_count = count;
  GC_push_all(sifted, sifted + count);
  if (the_sieve->push_others) the_sieve->push_others();
}

/* The collector is locked.  Returns IMAGE if it was added. */
static void *add_image(void *data) {
  const code_image *const image = data;
  if (!the_sieve) {
    if (!(the_sieve = calloc(1, sizeof *the_sieve))) return NULL;
    the_sieve->push_others = GC_get_push_other_roots();
    GC_set_push_other_roots(push_sifted_roots);
  }
  for (size_t i = 0; i < the_sieve->image_count; i++)
    if (the_sieve->images[i].start == image->start) return NULL;
  if (the_sieve->image_count == MAX_IMAGES) return NULL;
  uintptr_t *const sifted =
      realloc(the_sieve->sifted, (the_sieve->root_count + image->count) * sizeof *sifted);
  if (!sifted) return NULL;
  the_sieve->sifted = sifted;
  the_sieve->root_count += image->count;
  the_sieve->images[the_sieve->image_count++] = *image;
  return data;
}

static void sift_image(SCM bytevector) {
  char *const bytes = (char *)SCM_BYTEVECTOR_CONTENTS(bytevector);
  const uintptr_t roots = pipit_code_image_entry(bytes, PIPIT_IMAGE_ROOTS);
  code_image image = {(uintptr_t)bytes, SCM_BYTEVECTOR_LENGTH(bytevector), (void *)(bytes + roots),
                      pipit_code_image_entry(bytes, PIPIT_IMAGE_ROOT_BYTES) / sizeof(uintptr_t)};
  if (roots && image.count && GC_call_with_alloc_lock(add_image, &image))
    GC_remove_roots(image.roots, image.roots + image.count);
}

static SCM root_counts(void) {
  return the_sieve ? scm_list_2(scm_from_size_t(the_sieve->root_count),
                                scm_from_size_t(the_sieve->sifted_count))
                   : SCM_BOOL_F;
}

PRIMITIVE(sift_roots, "%sift-roots!", 0, (void),
          "Have the roots of the code that is loaded so far sifted for each collection.  Return\n"
          "(WORDS IN ALL, WORDS THAT THE LAST COLLECTION GOT), or #f where this is not done.") {
  SCM images = scm_call_0(pipit_code_image_lister());
  for (; scm_is_pair(images); images = scm_cdr(images)) sift_image(scm_car(images));
  return root_counts();
}

static int may_hold_roots(const char *library, void *start, size_t size) {
  static const char *const drivers[] = {"_dri.so", "/libLLVM", "/libgallium", "/libz3.",
                                        "/libnvidia"};
  (void)start, (void)size;
  for (size_t i = 0; i < PIPIT_COUNT_OF(drivers); i++)
    if (strstr(library, drivers[i])) return false;
  return true;
}

PRIMITIVE(
    ignore_drivers, "%ignore-drivers!", 0, (void),
    "Keep the collector out of the graphics drivers' data, which holds nothing of Scheme's.") {
  GC_register_has_static_roots_callback(may_hold_roots);
  return SCM_UNSPECIFIED;
}
