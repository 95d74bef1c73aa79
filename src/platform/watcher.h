/* watcher.h: tells when a file has been saved, however the editor goes about it.

   Files are known by path, and need not exist.  inotify on their directories reports a finished
   write at once.  Each file is also looked at now and then, which is all there is where inotify is
   missing, and catches what it cannot see, such as a network mount.  Deleting is not a change. */
#pragma once

#include <stdbool.h>

typedef struct pipit_watcher pipit_watcher;

/* With POLLING, or if inotify is not to be had, relies on looking alone. */
pipit_watcher *pipit_watcher_create(bool polling);
void pipit_watcher_destroy(pipit_watcher *watcher);

/* Watches the absolute PATH.  Adding it again does nothing. */
void pipit_watcher_add(pipit_watcher *watcher, const char *path);

/* Finds out what has changed by NOW, in seconds.  Never blocks. */
void pipit_watcher_update(pipit_watcher *watcher, double now);

/* Takes the path of a changed file, or returns null.  It lives as long as WATCHER. */
const char *pipit_watcher_next(pipit_watcher *watcher);
