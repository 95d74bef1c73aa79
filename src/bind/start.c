/* start.c: what shortens the way to the first frame, and gives back what only the start needs. */
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "platform/video.h"

#include <libguile/bdw-gc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define STARTING_HEAP ((size_t)24 << 20)
#define HUGE_PAGE ((size_t)2 << 20)
#define STACK_WORDS ((size_t)1100 << 10) /* Which Guile rounds up to a power of two. */

PRIMITIVE(prepare_video, "%prepare-video!", 0, (void),
          "Have another thread connect to the display and load the GL driver, if one may.") {
  pipit_runtime_get();
  pipit_video_prepare();
  return SCM_UNSPECIFIED;
}

PRIMITIVE(await_video, "%await-video!", 0, (void),
          "Wait for what %prepare-video! began, and return true if the driver is ready.") {
  pipit_runtime_get();
  return scm_from_bool(pipit_video_await());
}

PRIMITIVE(release_video, "%release-video!", 0, (void), "Undo %prepare-video!.") {
  pipit_runtime_get();
  pipit_video_release();
  return SCM_UNSPECIFIED;
}

/* Filling the heap a small page at a time takes thousands of faults.  The collector does not say
   where its new SIZE bytes are, but only there has it room for a large object. */
static void prefer_huge_pages(size_t size) {
#ifdef MADV_HUGEPAGE
  char *const start = GC_malloc_atomic(HUGE_PAGE / 2);
  if (!start) return;
  const size_t skipped = -(uintptr_t)start % HUGE_PAGE;
  madvise(start + skipped, size - skipped, MADV_HUGEPAGE);
  GC_free(start);
#else
  (void)size;
#endif
}

PRIMITIVE(reserve_heap, "%reserve-heap!", 0, (void),
          "Make room for the engine and a small game.  It takes no memory until it is used.") {
  const size_t size = GC_get_heap_size();
  if (size + HUGE_PAGE < STARTING_HEAP && GC_expand_hp(STARTING_HEAP - size))
    prefer_huge_pages(STARTING_HEAP - size);
  return SCM_UNSPECIFIED;
}

/* Most of an object file is code that runs once, debugging data and padding, but Linux maps a whole
   neighbourhood at each touch.  Pages that cannot be written are the file's, so none is lost. */
PRIMITIVE(
    release_object_files, "%release-object-files!", 0, (void),
    "Give back the read-only pages of compiled Scheme files; those in use return by themselves.\n"
    "Return how many bytes they span, which is 0 where this is not done.") {
  size_t released = 0;
#ifdef __linux__
  FILE *const maps = fopen("/proc/self/maps", "re");
  if (!maps) return SCM_INUM0;
  char *line = NULL;
  for (size_t room = 0; getline(&line, &room, maps) > 0;) {
    char *rest = line;
    const uintptr_t start = strtoul(rest, &rest, 16), end = strtoul(rest + 1, &rest, 16);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    void *const pages = (void *)start;
    if (strncmp(rest, " r--p ", 6) == 0 && strstr(rest, ".go\n") &&
        madvise(pages, end - start, MADV_DONTNEED) == 0)
      released += end - start;
  }
  free(line);
  fclose(maps);
#endif
  return scm_from_size_t(released);
}

static SCM *wide_arguments;

static SCM give_up(void) { return scm_throw(scm_from_utf8_symbol("stack-overflow"), SCM_EOL); }

static SCM call_widely(void) {
  return scm_call_n(scm_c_public_ref("guile", "noop"), wide_arguments, STACK_WORDS);
}

/* Guile makes room for a call's arguments, and only then sees that they are past the limit.  So the
   call is never made, and unlike a deep recursion it touches none of those pages. */
static SCM overflow(void *unused) {
  (void)unused;
  const SCM call = scm_c_make_gsubr("call-widely", 0, 0, 0, call_widely);
  return scm_call_with_stack_overflow_handler(scm_from_size_t(STACK_WORDS - 1), call,
                                              scm_c_make_gsubr("give-up", 0, 0, 0, give_up));
}

static SCM carry_on(void *unused, SCM key, SCM arguments) {
  (void)unused, (void)key, (void)arguments;
  return SCM_UNSPECIFIED;
}

PRIMITIVE(grow_stack, "%grow-stack!", 0, (void),
          "Grow this thread's Scheme stack to two million words, and return its size.") {
  pipit_runtime_get();
  /* Not from malloc, which would take a block this large as a cue to hold on to freed memory. */
  const size_t size = STACK_WORDS * sizeof(SCM);
  wide_arguments = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (wide_arguments == MAP_FAILED) pipit_raise("there is no memory for the stack");
  scm_internal_catch(SCM_BOOL_T, overflow, NULL, carry_on, NULL);
  munmap(wide_arguments, size);
  return scm_from_size_t(SCM_I_THREAD_DATA(scm_current_thread())->vm.stack_size);
}
