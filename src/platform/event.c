#include "platform/event.h"

#include <stdlib.h>

static uint32_t count_older_than(const pipit_bus *bus, uint64_t id) {
  uint32_t low = 0, high = bus->subscriptions.count;
  while (low < high) {
    const uint32_t middle = low + (high - low) / 2;
    if (bus->subscriptions.items[middle].id < id)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

uint64_t pipit_bus_listen(pipit_bus *bus, pipit_event_type type, pipit_listener *listener,
                          void *data) {
  PIPIT_PUSH(bus->subscriptions, (pipit_subscription){++bus->last_id, type, listener, data});
  return bus->last_id;
}

bool pipit_bus_unlisten(pipit_bus *bus, uint64_t id) {
  const uint32_t index = count_older_than(bus, id);
  if (index == bus->subscriptions.count || bus->subscriptions.items[index].id != id) return false;
  PIPIT_REMOVE(bus->subscriptions, index, 1);
  return true;
}

bool pipit_bus_dispatch(const pipit_bus *bus, const pipit_event *event) {
  for (uint32_t left = bus->subscriptions.count; left > 0;) {
    const pipit_subscription next = bus->subscriptions.items[--left];
    if (next.type != event->type) continue;
    if (next.listener(event, next.data)) return true;
    left = count_older_than(bus, next.id); /* The listener may have changed the array. */
  }
  return false;
}

void pipit_bus_clear(pipit_bus *bus) {
  free(bus->subscriptions.items);
  *bus = (pipit_bus){.last_id = bus->last_id};
}
