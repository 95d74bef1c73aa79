#include "net/lookup.h"

#include "base/array.h"
#include "base/thread.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

#define MAX_THREADS 8

struct pipit_lookup {
  atomic_int owners;
  _Atomic pipit_lookup_state state;
  struct in_addr address; /* Written before the state. */
  char name[];
};

static atomic_int threads;

void pipit_lookup_release(pipit_lookup *lookup) {
  if (lookup && --lookup->owners == 0) free(lookup);
}

static void *resolve(void *data) {
  pipit_lookup *const lookup = data;
  const struct addrinfo wanted = {.ai_family = AF_INET, .ai_socktype = SOCK_DGRAM};
  struct addrinfo *found;
  const bool known = getaddrinfo(lookup->name, NULL, &wanted, &found) == 0;
  if (known) {
    lookup->address = ((const struct sockaddr_in *)found->ai_addr)->sin_addr;
    freeaddrinfo(found);
  }
  lookup->state = known ? PIPIT_LOOKUP_FOUND : PIPIT_LOOKUP_FAILED;
  pipit_lookup_release(lookup);
  threads--;
  return NULL;
}

static bool start_thread(pipit_lookup *lookup) {
  pthread_t thread;
  const bool started = pipit_thread_start(&thread, 0, resolve, lookup) == 0;
  if (started) pthread_detach(thread);
  return started;
}

pipit_lookup *pipit_lookup_start(const char *name) {
  const size_t size = strlen(name) + 1;
  pipit_lookup *const lookup = pipit_allocate(sizeof *lookup + size);
  memcpy(lookup->name, name, size);
  lookup->owners = 1;
  if (inet_pton(AF_INET, name, &lookup->address) == 1) {
    lookup->state = PIPIT_LOOKUP_FOUND;
    return lookup;
  }
  lookup->owners++;
  if (++threads > MAX_THREADS || !start_thread(lookup)) {
    threads--;
    lookup->owners--;
    lookup->state = PIPIT_LOOKUP_FAILED;
  }
  return lookup;
}

pipit_lookup_state pipit_lookup_poll(const pipit_lookup *lookup, uint32_t *address) {
  const pipit_lookup_state state = lookup->state;
  if (state == PIPIT_LOOKUP_FOUND) *address = lookup->address.s_addr;
  return state;
}
