/* extension.c: where the libraries of the optional parts are.  Each is loaded with its module, and
   has primitives, and a copy of src/base, of its own. */
#include "bind/primitive.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>

PRIMITIVE(extension_folders, "%extension-folders", 0, (void),
          "List the folders that may hold the libraries of optional parts: this library's own,\n"
          "as in a bundle or the build tree, and that of an installation.") {
  static const char anchor;
  Dl_info info;
  char library[PATH_MAX];
  if (!dladdr(&anchor, &info)) return SCM_EOL;
  /* A bundle's folder may be nameable only in the way that it was opened. */
  const SCM opened = scm_dirname(scm_from_locale_string(info.dli_fname));
  if (!realpath(info.dli_fname, library)) return scm_list_1(opened);
  const SCM real = scm_dirname(pipit_from_text(library));
  const SCM below = scm_from_utf8_string("/" PIPIT_LIB_TO_EXTENSIONS);
  return scm_list_2(opened, scm_string_append(scm_list_2(real, below)));
}
