/* namer.c: a library that sits among a bundle's others, and searches their folder.  Only a search
   makes a library answer to a name that is not its soname, as Debian's libsndio must. */
#include <dlfcn.h>
#include <stdbool.h>

/* Has the library in this folder's file NAME, which is loaded already, answer to NAME. */
bool player_name_library(const char *name) { return dlopen(name, RTLD_NOW | RTLD_NOLOAD); }
