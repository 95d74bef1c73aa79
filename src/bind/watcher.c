/* watcher.c: the file watcher, for Scheme. */
#include "bind/primitive.h"
#include "bind/runtime.h"

#include <stdlib.h>

PRIMITIVE(start_watcher, "%start-watcher!", 1, (SCM polling),
          "Start to watch files, by POLLING if asked, unless that has been done.") {
  pipit_runtime *const runtime = pipit_runtime_get();
  if (!runtime->watcher) runtime->watcher = pipit_watcher_create(scm_is_true(polling));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(watch_file, "%watch-file!", 1, (SCM path),
          "Watch the absolute PATH, if the watcher has been started.") {
  pipit_watcher *const watcher = pipit_runtime_get()->watcher;
  if (!watcher) return SCM_UNSPECIFIED;
  char *const name = scm_to_locale_string(path);
  pipit_watcher_add(watcher, name);
  free(name);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(changed_files, "%changed-files!", 0, (void),
          "Return the watched paths that were saved since the last call.") {
  pipit_watcher *const watcher = pipit_runtime_get()->watcher;
  SCM paths = SCM_EOL;
  if (!watcher) return paths;
  pipit_watcher_update(watcher, pipit_now());
  for (const char *path; (path = pipit_watcher_next(watcher));)
    paths = scm_cons(scm_from_locale_string(path), paths);
  return scm_reverse_x(paths, SCM_EOL);
}
