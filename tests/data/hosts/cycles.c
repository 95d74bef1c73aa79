/* Creates, plays and destroys an engine 100 times after 20 to warm up, and prints what has grown:
   (descriptors threads KiB-of-malloc KiB-of-Scheme KiB-resident).  Usage: cycles window|none GAME
 */
#define _GNU_SOURCE 1
#include <dirent.h>
#include <malloc.h>
#include <pipit.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { FIGURES = 5 };

static void must(pipit_status status) {
  if (status == PIPIT_OK) return;
  fprintf(stderr, "%s\n", pipit_last_error());
  exit(1);
}

static void complain(pipit_log_level level, const char *message, void *data) {
  (void)data;
  if (level >= PIPIT_LOG_WARN) fprintf(stderr, "%s\n", message);
}

static long count_entries(const char *name) {
  DIR *const folder = opendir(name);
  long count = 0;
  while (readdir(folder)) count++;
  closedir(folder);
  return count;
}

static long resident_kib(void) {
  char line[100] = "", *rest = NULL;
  FILE *const file = fopen("/proc/self/statm", "r");
  if (!file || !fgets(line, sizeof line, file)) exit(1);
  fclose(file);
  strtol(line, &rest, 10);
  return strtol(rest, NULL, 10) * sysconf(_SC_PAGESIZE) / 1024;
}

static void measure(long figures[FIGURES]) {
  pipit_engine *engine = NULL;
  pipit_value live;
  must(pipit_create(NULL, &engine));
  must(pipit_eval(engine,
                  "(define (live) (gc) (usleep 50000) (let ((stats (gc-stats)))"
                  "  (- (assq-ref stats 'heap-size) (assq-ref stats 'heap-free-size))))"
                  "(with-time-budget #f (min (live) (live) (live)))",
                  &live));
  figures[3] = (long)live.as.integer / 1024;
  must(pipit_destroy(engine));
  usleep(300000); /* For the last thread to leave the system's list. */
  figures[0] = count_entries("/proc/self/fd");
  figures[1] = count_entries("/proc/self/task");
  figures[2] = (long)(mallinfo2().uordblks + mallinfo2().hblkhd) / 1024;
  malloc_trim(0);
  figures[4] = resident_kib();
}

static void play(pipit_graphics graphics, const char *game) {
  static const struct sockaddr_un address = {AF_UNIX, "repl.sock"};
  static const char request[] = "(set! asked? #t)\n";
  const pipit_config config = {.size = sizeof config,
                               .graphics = graphics,
                               .reload = true,
                               .tools = true,
                               .repl = true,
                               .repl_address = address.sun_path,
                               .log = complain};
  pipit_engine *engine = NULL;
  must(pipit_create(&config, &engine));
  must(pipit_load(engine, game));
  const int client = socket(AF_UNIX, SOCK_STREAM, 0);
  if (connect(client, (const struct sockaddr *)&address, sizeof address) != 0 ||
      write(client, request, sizeof request - 1) < 0)
    exit(1);
  while (!pipit_has_quit(engine, NULL)) {
    must(pipit_update(engine, 1.0 / 60));
    must(pipit_render(engine));
    usleep(500);
  }
  must(pipit_destroy(engine)); /* With the client still there. */
  close(client);
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  const pipit_graphics graphics = argv[1][0] == 'w' ? PIPIT_GRAPHICS_WINDOW : PIPIT_GRAPHICS_NONE;
  long before[FIGURES], after[FIGURES];
  for (int i = 0; i < 20; i++) play(graphics, argv[2]);
  measure(before);
  for (int i = 0; i < 100; i++) play(graphics, argv[2]);
  measure(after);
  for (int i = 0; i < FIGURES; i++) printf("%s%ld", i ? " " : "(", after[i] - before[i]);
  puts(")");
  return 0;
}
