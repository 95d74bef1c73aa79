#include "check.h"
#include "platform/watcher.h"

#include <unistd.h>

static pipit_watcher *watcher;
static bool polling;
static char directory[64];
static double now;

/* NOLINTNEXTLINE(cert-env33-c): the point is to save as the real tools do. */
static void shell(const char *command) { assert_int_equal(system(command), 0); }

static int start(void **state) {
  polling = *state != NULL;
  snprintf(directory, sizeof directory, "/tmp/pipit-watcher-XXXXXX");
  if (!mkdtemp(directory) || chdir(directory) != 0) return -1;
  shell("mkdir art && echo 0 >art/a");
  watcher = pipit_watcher_create(polling);
  return 0;
}

static int stop(void **state) {
  (void)state;
  pipit_watcher_destroy(watcher);
  shell("rm -rf ./*");
  return chdir("/") || rmdir(directory);
}

static void watch(const char *name) {
  char path[128];
  snprintf(path, sizeof path, "%s/%s", directory, name);
  pipit_watcher_add(watcher, path);
  pipit_watcher_update(watcher, now);
}

/* How many changes are reported in the next SECONDS of pretended time. */
static int changes_within(double seconds) {
  int count = 0;
  for (int step = 0; step <= seconds * 20; step++) {
    pipit_watcher_update(watcher, now += 0.05);
    while (pipit_watcher_next(watcher)) count++;
  }
  return count;
}

/* With inotify it must be seen well before the next look would find it. */
static void assert_saves(const char *command) {
  shell(command);
  assert_int_equal(changes_within(polling ? 0.5 : 0.2), 1);
  assert_int_equal(changes_within(5), 0);
}

TEST(every_way_of_saving_is_one_change) {
  watch("art/a");
  watch("art/a");
  assert_saves("echo 11 >art/a");
  assert_saves("echo 1 >>art/a");
  for (int i = 0; i < 3; i++) assert_saves("echo 2 >art/new && mv art/new art/a");
  assert_saves("mv art/a art/a~ && echo 333 >art/a");
  assert_saves("sed -i s/3/44/ art/a");
  assert_saves("rm art/a && echo 5 >art/a");
  assert_saves("echo 66 >art/b && touch -t 200101010000 art/b && cp -p art/b art/a");
}

TEST(deleting_and_other_files_are_no_change) {
  watch("art/a");
  shell("echo 1 >art/other && rm art/a");
  assert_int_equal(changes_within(5), 0);
  assert_saves("echo 1 >art/a");
}

TEST(a_directory_may_be_remade_or_swapped) {
  watch("art/a");
  assert_saves("rm -r art && mkdir art && echo 11 >art/a");
  shell("rm -r art");
  assert_int_equal(changes_within(1), 0);
  assert_saves("mkdir art && echo 222 >art/a");
  assert_saves("mkdir new && echo 3 >new/a && mv art old && mv new art");
  assert_saves("echo 44 >art/a");
  shell("echo 5 >old/a");
  assert_int_equal(changes_within(5), 0);
}

TEST(a_file_may_appear_in_directories_to_come) {
  watch("x/y/z");
  shell("mkdir x");
  assert_int_equal(changes_within(0.5), 0);
  assert_saves("mkdir x/y && echo 1 >x/y/z");
}

TEST(links_are_followed_and_may_change) {
  shell("mkdir other && echo 1 >other/b && ln -s art/a near && ln -s near far");
  watch("far");
  assert_saves("echo 22 >art/new && mv art/new art/a");
  assert_saves("ln -sf other/b near");
  assert_saves("echo 333 >other/b");
  shell("ln -s loop loop");
  watch("loop");
  assert_int_equal(changes_within(5), 0);
}

TEST(a_save_is_found_after_the_queue_overflows) {
  watch("art/a");
  for (int i = 0; i < 20000; i++) {
    FILE *const noise = fopen(i % 2 ? "art/odd" : "art/even", "w");
    assert_int_equal(fclose(noise), 0);
  }
  assert_saves("echo 11 >art/a");
}

#define BOTH_WAYS(test)                                                                            \
  {#test " with inotify", test, start, stop, NULL}, { #test " by polling", test, start, stop, &now }

RUN_TESTS(BOTH_WAYS(every_way_of_saving_is_one_change),
          BOTH_WAYS(deleting_and_other_files_are_no_change),
          BOTH_WAYS(a_directory_may_be_remade_or_swapped),
          BOTH_WAYS(a_file_may_appear_in_directories_to_come),
          BOTH_WAYS(links_are_followed_and_may_change),
          BOTH_WAYS(a_save_is_found_after_the_queue_overflows))
