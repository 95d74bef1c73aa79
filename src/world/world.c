/* world.c: the shape of a world's tree. */
#include "world/entry.h"

#include <stdlib.h>

const pipit_look pipit_plain_look = {.scale_x = 1, .scale_y = 1, .alpha = 1, .tint = UINT32_MAX};

static void add_entry(pipit_world *world, pipit_entry entry) {
  PIPIT_PUSH(world->entries, entry);
  PIPIT_PUSH(world->fields, NULL); /* NOLINT(bugprone-sizeof-expression): an array of pointers. */
  PIPIT_RESERVE(world->spots, world->entries.count + 1);
}

pipit_world *pipit_world_create(void) {
  pipit_world *const world = pipit_allocate(sizeof *world);
  PIPIT_PUSH(world->spots, (pipit_spot){0});
  add_entry(world, (pipit_entry){0});
  pipit_keep_placement(world, world->entries.items,
                       (pipit_placement){PIPIT_IDENTITY, PIPIT_WHITE, .visible = true});
  return world;
}

void pipit_world_destroy(pipit_world *world) {
  if (!world) return;
  for (int kind = 0; kind < PIPIT_ROSTERS; kind++) free(world->rosters[kind].list.items);
  pipit_grid_clear(&world->sleepers);
  free(world->entries.items);
  free(world->fields.items);
  free(world->spots.items);
  free(world->vacant.items);
  free(world->quads.items);
  free(world->origins.items);
  free(world->seen.items);
  free(world->figures.items);
  free(world->settings.items);
  free(world->shown.items);
  free(world->scratch.items);
  free(world);
}

pipit_node pipit_world_next_node(const pipit_world *world) {
  return world->vacant.count ? world->vacant.items[world->vacant.count - 1] : world->entries.count;
}

static pipit_node take_entry(pipit_world *world) {
  if (world->vacant.count) return world->vacant.items[--world->vacant.count];
  if (world->entries.count > PIPIT_MAX_NODES) return 0;
  add_entry(world, (pipit_entry){0});
  return world->entries.count - 1;
}

static void classify(const pipit_entry *entry) {
  if (entry->fields)
    entry->fields->simple = entry->look == &pipit_plain_look && !entry->first_child &&
                            !entry->draws && !entry->steered && !entry->unlit;
}

static void link_last(pipit_world *world, pipit_node parent, pipit_node node) {
  pipit_entry *const entries = world->entries.items;
  const pipit_node older = entries[node].older = entries[parent].last_child;
  entries[node].parent = parent;
  entries[node].younger = 0;
  *(older ? &entries[older].younger : &entries[parent].first_child) = node;
  entries[parent].last_child = node;
}

pipit_status pipit_world_add(pipit_world *world, pipit_node parent, pipit_fields *fields,
                             pipit_hooks hooks, pipit_node *out) {
  if (parent ? !pipit_world_holds(world, parent) : world->root != 0)
    return pipit_no_such_node(parent);
  const pipit_node node = take_entry(world);
  if (!node) return pipit_fail(PIPIT_ERROR_ARGUMENT, "a scene holds %u nodes", PIPIT_MAX_NODES);

  pipit_entry *const entry = &world->entries.items[node];
  entry->fields = world->fields.items[node] = fields;
  entry->look = &pipit_plain_look;
  entry->previous = entry->latest = (pipit_stance){0, 1, 1};
  entry->steered = entry->layer = entry->unlit = false;
  fields->flags |= PIPIT_NODE_TELEPORTED;
  fields->alert = 1;
  fields->parent = parent;
  link_last(world, parent, node);
  classify(&world->entries.items[parent]);
  if (!parent) world->root = node;
  pipit_label_newcomer(world, node);
  pipit_roster_set(world, PIPIT_AWAKE, node, true);
  *out = node;
  return pipit_world_set_hooks(world, node, hooks);
}

pipit_status pipit_world_set_look(pipit_world *world, pipit_node node, const pipit_look *look,
                                  bool layer) {
  if (!pipit_world_holds(world, node)) return pipit_no_such_node(node);
  pipit_entry *const entry = &world->entries.items[node];
  entry->look = look;
  entry->layer = layer;
  classify(entry);
  return PIPIT_OK;
}

pipit_status pipit_world_remove(pipit_world *world, pipit_node node) {
  if (!pipit_world_holds(world, node)) return pipit_no_such_node(node);
  pipit_entry *const entries = world->entries.items, *const entry = &entries[node];
  if (entry->first_child) return pipit_fail(PIPIT_ERROR_ARGUMENT, "node %u has children", node);

  pipit_entry *const parent = &entries[entry->parent];
  *(entry->older ? &entries[entry->older].younger : &parent->first_child) = entry->younger;
  *(entry->younger ? &entries[entry->younger].older : &parent->last_child) = entry->older;
  if (node == world->root) world->root = 0;
  for (int kind = 0; kind < PIPIT_ROSTERS; kind++) pipit_roster_set(world, kind, node, false);
  pipit_grid_remove(&world->sleepers, node);
  entry->fields->alert = 1;
  entry->fields = world->fields.items[node] = NULL;
  classify(parent);
  pipit_spot_of(world, node)->placement.visible = false; /* A drawing walk may still list it. */
  PIPIT_PUSH(world->vacant, node);
  return PIPIT_OK;
}

pipit_status pipit_world_set_hooks(pipit_world *world, pipit_node node, pipit_hooks hooks) {
  if (!pipit_world_holds(world, node)) return pipit_no_such_node(node);
  pipit_roster_set(world, PIPIT_UPDATERS, node, hooks & PIPIT_HOOK_UPDATE);
  pipit_entry *const entry = &world->entries.items[node];
  const pipit_hooks draws = hooks & (PIPIT_HOOK_DRAW | PIPIT_HOOK_PICTURE), drew = entry->draws;
  entry->draws = draws;
  classify(entry);
  return draws == drew ? PIPIT_OK : pipit_world_wake(world, node);
}

pipit_status pipit_world_wake(pipit_world *world, pipit_node top) {
  if (!pipit_world_holds(world, top)) return pipit_no_such_node(top);
  pipit_entry *const entries = world->entries.items;
  for (pipit_node node = top;;) {
    /* All that is below a node that is awake is awake too. */
    if (!entries[node].member[PIPIT_AWAKE]) {
      pipit_grid_remove(&world->sleepers, node);
      pipit_roster_set(world, PIPIT_AWAKE, node, true);
      entries[node].fields->alert = 1;
      if (entries[node].first_child) {
        node = entries[node].first_child;
        continue;
      }
    }
    while (node != top && !entries[node].younger) node = entries[node].parent;
    if (node == top) return PIPIT_OK;
    node = entries[node].younger;
  }
}

void pipit_world_steer(pipit_world *world, pipit_node node, bool steered) {
  if (!pipit_world_holds(world, node)) return;
  world->entries.items[node].steered = steered;
  classify(&world->entries.items[node]);
}

void pipit_world_set_unlit(pipit_world *world, pipit_node node, bool unlit) {
  if (!pipit_world_holds(world, node) || world->entries.items[node].unlit == unlit) return;
  world->entries.items[node].unlit = unlit;
  classify(&world->entries.items[node]);
  pipit_world_wake(world, node);
}

pipit_fields *pipit_world_fields(const pipit_world *world, pipit_node node) {
  return pipit_world_holds(world, node) ? world->entries.items[node].fields : NULL;
}

const pipit_look *pipit_world_look(const pipit_world *world, pipit_node node) {
  return pipit_world_holds(world, node) ? world->entries.items[node].look : &pipit_plain_look;
}

pipit_node pipit_world_parent(const pipit_world *world, pipit_node node) {
  return pipit_world_holds(world, node) ? world->entries.items[node].parent : 0;
}

const pipit_ranking *pipit_world_awake(pipit_world *world) {
  return pipit_roster_tidy(world, PIPIT_AWAKE);
}

uint32_t pipit_world_awake_count(pipit_world *world) {
  return pipit_roster_tidy(world, PIPIT_AWAKE)->count;
}

const pipit_ranking *pipit_world_updaters(pipit_world *world, uint64_t *version) {
  *version = world->rosters[PIPIT_UPDATERS].version;
  return pipit_roster_tidy(world, PIPIT_UPDATERS);
}

const pipit_ranking *pipit_world_listed_updaters(const pipit_world *world) {
  return &world->rosters[PIPIT_UPDATERS].list;
}
