/* order.c: tree order as labels, so that two nodes compare without a walk, and lists kept in it.

   A newcomer takes a part of the gap after its older sibling.  Only when a gap runs out is the
   whole tree labelled again, so spawning into a large still world seldom touches the rest of it. */
#include "world/entry.h"

#define FRESH_GAP (UINT64_C(1) << 40) /* Twice PIPIT_MAX_NODES of these fit in a label. */
#define NEWCOMER_ROOM (UINT64_C(1) << 28)

void pipit_label_newcomer(pipit_world *world, pipit_node node) {
  pipit_entry *const entries = world->entries.items, *const entry = &entries[node];
  if (!entry->parent) {
    entry->enter = 0;
    entry->exit = UINT64_MAX;
    return;
  }
  const uint64_t after = entry->older ? entries[entry->older].exit : entries[entry->parent].enter;
  const uint64_t share = (entries[entry->parent].exit - after) / 16;
  if (share == 0) world->labels_exhausted = true;
  entry->enter = after + 1;
  entry->exit = entry->enter + (share < NEWCOMER_ROOM ? share : NEWCOMER_ROOM);
}

static void relabel(pipit_world *world) {
  pipit_entry *const entries = world->entries.items;
  uint64_t label = 0;
  for (pipit_node node = entries[world->root].first_child; node;) {
    entries[node].enter = label += FRESH_GAP;
    if (entries[node].first_child) {
      node = entries[node].first_child;
      continue;
    }
    for (; node != world->root; node = entries[node].parent) {
      entries[node].exit = label += FRESH_GAP;
      if (entries[node].younger) break;
    }
    node = entries[node].younger;
  }
  world->labels_exhausted = false;
  for (int kind = 0; kind < PIPIT_ROSTERS; kind++) world->rosters[kind].untidy = true;
}

void pipit_roster_set(pipit_world *world, pipit_roster_kind kind, pipit_node node, bool member) {
  pipit_entry *const entry = &world->entries.items[node];
  pipit_roster *const roster = &world->rosters[kind];
  if (entry->member[kind] == member) return;
  entry->member[kind] = member;
  roster->untidy = true;
  roster->version++;
  if (entry->listed[kind]) return;
  entry->listed[kind] = true;
  PIPIT_PUSH(roster->list, (pipit_ranked){.id = node});
}

const pipit_ranking *pipit_roster_tidy(pipit_world *world, pipit_roster_kind kind) {
  if (world->labels_exhausted) relabel(world);
  pipit_roster *const roster = &world->rosters[kind];
  if (!roster->untidy) return &roster->list;

  uint32_t kept = 0;
  for (uint32_t i = 0; i < roster->list.count; i++) {
    const pipit_node node = roster->list.items[i].id;
    pipit_entry *const entry = &world->entries.items[node];
    entry->listed[kind] = entry->member[kind];
    if (entry->member[kind]) roster->list.items[kept++] = (pipit_ranked){entry->enter, node};
  }
  roster->list.count = kept;
  pipit_sort(&roster->list, &world->scratch);
  roster->untidy = false;
  return &roster->list;
}
