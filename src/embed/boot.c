#include "embed/boot.h"

#include "bind/primitive.h"
#include "embed/objects.h"

#include <dlfcn.h>
#include <limits.h>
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
