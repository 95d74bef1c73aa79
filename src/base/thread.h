/* thread.h: threads of the engine's that never enter Guile. */
#pragma once

#include <pthread.h>
#include <stddef.h>

/* As pthread_create, with every signal blocked in the new thread and in those that it starts, as
   signals belong to the host.  STACK_BYTES may be zero, for the usual size. */
int pipit_thread_start(pthread_t *thread, size_t stack_bytes, void *(*run)(void *), void *data);
