#include "platform/watcher.h"

#include "base/array.h"
#include "base/log.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

#define MAX_LINKS 8
#define POLLING_PERIOD 0.2  /* Seconds between looks at a file without inotify, */
#define BACKSTOP_PERIOD 2.0 /* and with it. */

/* A change that was only seen may be half written: it must hold still. */
#define SETTLING_TIME 0.1

typedef struct {
  int64_t inode, size, modified, changed; /* All zero if the file is missing. */
} stamp;

/* A name in a watched directory that leads to a file: the file itself, a link to it, or the first
   missing directory on the way to it. */
typedef struct {
  int descriptor;
  char *name;
} lookout;

typedef struct {
  char *path;
  PIPIT_ARRAY(lookout) lookouts;
  stamp reported, seen;
  double next_look;
  bool changed;
} watched_file;

struct pipit_watcher {
  int inotify; /* Negative when polling. */
  PIPIT_ARRAY(watched_file) files;
};

static stamp read_stamp(const char *path) {
  struct stat info;
  if (stat(path, &info) != 0) return (stamp){0};
  return (stamp){(int64_t)info.st_ino, info.st_size,
                 info.st_mtim.tv_sec % INT32_MAX * 1000000000 + info.st_mtim.tv_nsec,
                 info.st_ctim.tv_sec % INT32_MAX * 1000000000 + info.st_ctim.tv_nsec};
}

static bool same_stamp(stamp a, stamp b) { return memcmp(&a, &b, sizeof a) == 0; }

static char *copy_string(const char *text) {
  const size_t size = strlen(text) + 1;
  return memcpy(pipit_allocate(size), text, size);
}

static void drop_lookouts(watched_file *file) {
  while (file->lookouts.count) free(file->lookouts.items[--file->lookouts.count].name);
}

/* Watches the nearest directory above PATH that exists. */
static void post_lookout(int inotify, watched_file *file, const char *path) {
  const uint32_t mask =
      IN_CLOSE_WRITE | IN_MOVED_TO | IN_CREATE | IN_MOVE_SELF | IN_DELETE_SELF | IN_ONLYDIR;
  char *const directory = copy_string(path);
  for (char *slash; (slash = strrchr(directory, '/'));) {
    *slash = '\0';
    const int descriptor = inotify_add_watch(inotify, *directory ? directory : "/", mask);
    if (descriptor >= 0) PIPIT_PUSH(file->lookouts, (lookout){descriptor, copy_string(slash + 1)});
    if (descriptor >= 0 || (errno != ENOENT && errno != ENOTDIR)) break;
  }
  free(directory);
}

/* Replaces PATH by its target.  Returns false if it is not a symbolic link. */
static bool follow_link(char path[PATH_MAX]) {
  char target[PATH_MAX];
  const ssize_t length = readlink(path, target, sizeof target);
  if (length <= 0) return false;
  const char *const slash = strrchr(path, '/');
  const size_t kept = target[0] == '/' || !slash ? 0 : (size_t)(slash + 1 - path);
  if (kept + (size_t)length >= PATH_MAX) return false;
  memcpy(path + kept, target, (size_t)length);
  path[kept + (size_t)length] = '\0';
  return true;
}

static void post_lookouts(int inotify, watched_file *file) {
  if (inotify < 0) return;
  drop_lookouts(file);
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s", file->path);
  int links = 0;
  do post_lookout(inotify, file, path);
  while (links++ < MAX_LINKS && follow_link(path));
}

pipit_watcher *pipit_watcher_create(bool polling) {
  pipit_watcher *const watcher = pipit_allocate(sizeof *watcher);
  watcher->inotify = polling ? -1 : inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  if (!polling && watcher->inotify < 0)
    PIPIT_LOG(WARN, "inotify failed (%s); polling files instead", strerror(errno));
  return watcher;
}

void pipit_watcher_destroy(pipit_watcher *watcher) {
  if (!watcher) return;
  for (uint32_t i = 0; i < watcher->files.count; i++) {
    watched_file *const file = &watcher->files.items[i];
    drop_lookouts(file);
    free(file->lookouts.items);
    free(file->path);
  }
  if (watcher->inotify >= 0) close(watcher->inotify);
  free(watcher->files.items);
  free(watcher);
}

void pipit_watcher_add(pipit_watcher *watcher, const char *path) {
  for (uint32_t i = 0; i < watcher->files.count; i++)
    if (strcmp(watcher->files.items[i].path, path) == 0) return;
  watched_file file = {.path = copy_string(path)};
  post_lookouts(watcher->inotify, &file);
  file.reported = file.seen = read_stamp(path);
  PIPIT_PUSH(watcher->files, file);
}

static void report(watched_file *file, stamp current) {
  file->reported = file->seen = current;
  file->changed = true;
}

static bool concerns(const struct inotify_event *event, const watched_file *file) {
  if (event->mask & IN_Q_OVERFLOW) return true;
  for (uint32_t i = 0; i < file->lookouts.count; i++) {
    const lookout *const post = &file->lookouts.items[i];
    if (post->descriptor == event->wd && (!event->len || strcmp(post->name, event->name) == 0))
      return true;
  }
  return false;
}

static void hear(int inotify, const struct inotify_event *event, watched_file *file) {
  post_lookouts(inotify, file); /* A directory or a link may have come or gone. */
  const stamp current = read_stamp(file->path);
  if ((event->mask & (IN_CLOSE_WRITE | IN_MOVED_TO)) && current.inode)
    report(file, current);
  else
    file->next_look = 0;
}

static void read_events(pipit_watcher *watcher) {
  _Alignas(struct inotify_event) char buffer[8192];
  for (ssize_t length; (length = read(watcher->inotify, buffer, sizeof buffer)) > 0;)
    for (const char *at = buffer; at < buffer + length;) {
      const struct inotify_event *const event = (const void *)at;
      for (uint32_t i = 0; i < watcher->files.count; i++)
        if (concerns(event, &watcher->files.items[i]))
          hear(watcher->inotify, event, &watcher->files.items[i]);
      at += sizeof *event + event->len;
    }
}

static void look(int inotify, watched_file *file, double now) {
  const stamp current = read_stamp(file->path);
  const bool moving = !same_stamp(current, file->seen);
  file->seen = current;
  if (moving) post_lookouts(inotify, file);
  if (!moving && current.inode && !same_stamp(current, file->reported)) report(file, current);
  const double period = file->lookouts.count ? BACKSTOP_PERIOD : POLLING_PERIOD;
  file->next_look = now + (moving ? SETTLING_TIME : period);
}

void pipit_watcher_update(pipit_watcher *watcher, double now) {
  if (watcher->inotify >= 0) read_events(watcher);
  for (uint32_t i = 0; i < watcher->files.count; i++)
    if (now >= watcher->files.items[i].next_look)
      look(watcher->inotify, &watcher->files.items[i], now);
}

const char *pipit_watcher_next(pipit_watcher *watcher) {
  for (uint32_t i = 0; i < watcher->files.count; i++) {
    watched_file *const file = &watcher->files.items[i];
    if (!file->changed) continue;
    file->changed = false;
    return file->path;
  }
  return NULL;
}
