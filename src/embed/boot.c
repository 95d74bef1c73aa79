#include "embed/boot.h"

#include "bind/primitive.h"
#include "embed/objects.h"

#include <dlfcn.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool booted;

/* The directory RELATIVE to this library, or #f.  The executable may be a host's, and the whole
   installation may have been moved. */
static SCM beside_library(const char *relative) {
  Dl_info info;
  char library[PATH_MAX], joined[2 * PATH_MAX], directory[PATH_MAX];
  if (!dladdr(&booted, &info) || !realpath(info.dli_fname, library)) return SCM_BOOL_F;
  *strrchr(library, '/') = '\0';
  snprintf(joined, sizeof joined, "%s/%s", library, relative);
  return realpath(joined, directory) ? scm_from_locale_string(directory) : SCM_BOOL_F;
}

static void extend_path(const char *name, const char *relative) {
  const SCM directory = beside_library(relative), path = scm_c_lookup(name);
  if (scm_is_true(directory)) scm_variable_set_x(path, scm_cons(directory, scm_variable_ref(path)));
}

void pipit_boot(void) {
  if (booted) return;
  booted = true;
  scm_c_register_extension("libpipit", "pipit_init_primitives", pipit_init_primitives, NULL);
  /* In the build tree these do not exist, and pre-inst-env has set the paths. */
  extend_path("%load-path", PIPIT_LIB_TO_SOURCES);
  extend_path("%load-compiled-path", PIPIT_LIB_TO_OBJECTS);
  pipit_prefer_objects(beside_library(PIPIT_LIB_TO_OBJECTS));
}

/* The bytes of this thread's stack that are still free, or 0 if that is not known. */
static size_t free_stack(void) {
  const char *const here = __builtin_frame_address(0);
#if defined(__APPLE__)
  const char *const top = pthread_get_stackaddr_np(pthread_self());
  return pthread_get_stacksize_np(pthread_self()) - (size_t)(top - here);
#elif defined(__linux__)
  pthread_attr_t attributes;
  void *bottom = NULL;
  size_t size = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return 0;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  return (size_t)(here - (const char *)bottom);
#else
  return (void)here, 0;
#endif
}

void pipit_fit_stack_limit(void) {
  static size_t guiles_own;
  const SCM options = scm_debug_options(SCM_UNDEFINED);
  const SCM entry = scm_cdr(scm_memq(scm_from_utf8_symbol("stack"), options));
  if (!guiles_own) guiles_own = scm_to_size_t(scm_car(entry));
  const size_t words = free_stack() / 4 * 3 / sizeof(SCM);
  scm_set_car_x(entry, scm_from_size_t(words && words < guiles_own ? words : guiles_own));
  scm_debug_options(options);
}
