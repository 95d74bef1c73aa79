#include "base/thread.h"

#include <signal.h>

int pipit_thread_start(pthread_t *thread, size_t stack_bytes, void *(*run)(void *), void *data) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (stack_bytes) pthread_attr_setstacksize(&attributes, stack_bytes);
  sigset_t all, usual;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &usual);
  const int error = pthread_create(thread, &attributes, run, data);
  pthread_sigmask(SIG_SETMASK, &usual, NULL);
  pthread_attr_destroy(&attributes);
  return error;
}
