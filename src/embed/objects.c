#include "embed/objects.h"

#include "bind/primitive.h"

#include <libguile/loader.h>
#include <string.h>

static SCM objects, guile_load;

static bool is_ours(const char *name) {
  return strcmp(name, "pipit") == 0 || strncmp(name, "pipit/", strlen("pipit/")) == 0;
}

static SCM load_from_path(SCM name, SCM rest) {
  if (scm_is_string(name) && is_ours(pipit_to_text(name))) {
    const SCM file = scm_string_append(
        scm_list_4(objects, scm_from_utf8_string("/"), name, scm_from_utf8_string(".go")));
    if (scm_is_true(scm_stat(file, SCM_BOOL_F))) return scm_call_0(scm_load_thunk_from_file(file));
  }
  return scm_apply_1(guile_load, name, rest);
}

void pipit_prefer_objects(SCM directory) {
  if (scm_is_false(directory)) return;
  const SCM loader = scm_c_public_lookup("guile", "primitive-load-path");
  objects = scm_gc_protect_object(directory);
  guile_load = scm_gc_protect_object(scm_variable_ref(loader));
  scm_variable_set_x(loader, scm_c_make_gsubr("primitive-load-path", 1, 0, 1, load_from_path));
}
