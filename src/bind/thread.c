#include "bind/thread.h"

#include "base/array.h"
#include "bind/primitive.h"

#include <libguile/bdw-gc.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>

static locale_t engine_locale; /* If it stays null, uselocale changes nothing. */

static void make_engine_locale(void) {
  const char *const names[] = {"C.UTF-8", "en_US.UTF-8", "UTF-8", "", "C"};
  for (size_t i = 0; !engine_locale && i < PIPIT_COUNT_OF(names); i++)
    engine_locale = newlocale(LC_CTYPE_MASK, names[i], (locale_t)0);
}

locale_t pipit_use_engine_locale(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, make_engine_locale);
  return uselocale(engine_locale);
}

/* The thread keeps its share of the time, but on waking no longer takes the core from a frame.  A
   process that it starts inherits this. */
static void wait_for_turns(void) {
#ifdef SCHED_BATCH
  int policy = 0;
  struct sched_param priority;
  if (pthread_getschedparam(pthread_self(), &policy, &priority) == 0 && policy == SCHED_OTHER)
    pthread_setschedparam(pthread_self(), SCHED_BATCH, &priority);
#endif
}

PRIMITIVE(adopt_thread, "%adopt-thread!", 0, (void),
          "Give this new thread the engine's locale, and keep the host's signals from it.\n"
          "Writing to a closed socket is then an error, and no SIGPIPE.") {
  const int needed[] = {GC_get_suspend_signal(),
                        GC_get_thr_restart_signal(),
                        SIGSEGV,
                        SIGBUS,
                        SIGILL,
                        SIGFPE,
                        SIGABRT,
                        SIGTRAP};
  sigset_t blocked;
  sigfillset(&blocked);
  for (size_t i = 0; i < PIPIT_COUNT_OF(needed); i++)
    if (needed[i] > 0) sigdelset(&blocked, needed[i]);
  pthread_sigmask(SIG_SETMASK, &blocked, NULL);
  pipit_use_engine_locale();
  wait_for_turns();
  return SCM_UNSPECIFIED;
}
