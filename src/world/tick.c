/* tick.c: what a tick does to the nodes that are awake. */
#include "world/entry.h"

static void record_pose(pipit_entry *entry) {
  pipit_fields *const fields = entry->fields;
  const bool teleported = fields->flags & PIPIT_NODE_TELEPORTED;
  const pipit_pose pose = pipit_fields_pose(fields);
  entry->previous = teleported ? pose : entry->latest;
  entry->latest = pose;
  fields->flags &= (uint8_t) ~(PIPIT_NODE_TELEPORTED | PIPIT_NODE_ARRIVED);
  if (teleported) fields->flags |= PIPIT_NODE_ARRIVED;
}

static void put_to_sleep(pipit_world *world, pipit_node node, const pipit_textures *textures) {
  pipit_entry *const entry = &world->entries.items[node];
  pipit_roster_set(world, PIPIT_AWAKE, node, false);
  entry->fields->alert = 0;
  entry->fields->flags &= (uint8_t)~PIPIT_NODE_ARRIVED;
  entry->previous = entry->latest;
  entry->placement = pipit_entry_place(world, entry, entry->latest);
  if (!entry->placement.visible) return;

  const pipit_texture_data *const texture =
      textures ? pipit_texture_get(textures, entry->fields->texture) : NULL;
  if (!texture && !entry->draws) return;
  pipit_rect rect = entry->fields->source;
  if (texture) {
    const pipit_sprite sprite = pipit_fields_sprite(entry->fields);
    rect = pipit_sprite_rect(&sprite, texture->size, &(pipit_rect){0});
  }
  const pipit_bounds everywhere = {-INFINITY, -INFINITY, INFINITY, INFINITY};
  pipit_grid_insert(
      &world->sleepers, node,
      pipit_entry_roams(entry) || entry->placement.pinned
          ? everywhere
          : pipit_affine_bounds(pipit_affine_of_rect(entry->placement.transform, rect)));
}

void pipit_world_end_tick(pipit_world *world, double dt, const pipit_textures *textures) {
  const pipit_ranking *const awake = pipit_roster_tidy(world, PIPIT_AWAKE);
  pipit_entry *const entries = world->entries.items;
  for (uint32_t i = 0; i < awake->count; i++) {
    pipit_fetch_ahead(world, awake, i);
    const pipit_node node = awake->items[i].id;
    pipit_fields *const fields = entries[node].fields;
    const bool moving = !fields->halted && (fields->velocity_x != 0 || fields->velocity_y != 0);
    if (moving && !entries[node].steered) {
      fields->x += fields->velocity_x * dt;
      fields->y += fields->velocity_y * dt;
    }
    record_pose(&entries[node]);
    if (moving)
      fields->alert = PIPIT_ALERT_TICKS;
    else if (fields->alert > 1)
      fields->alert--;
    else if (!entries[entries[node].parent].member[PIPIT_AWAKE] &&
             !pipit_entry_has_parallax(&entries[node]))
      put_to_sleep(world, node, textures);
  }
}

pipit_affine pipit_world_foresee(const pipit_world *world, pipit_node node, float dt,
                                 bool *jumped) {
  pipit_affine transform = PIPIT_IDENTITY;
  for (; pipit_world_holds(world, node); node = world->entries.items[node].parent) {
    const pipit_fields *const fields = world->entries.items[node].fields;
    pipit_pose pose = pipit_fields_pose(fields);
    if (!fields->halted) {
      pose.x += (float)fields->velocity_x * dt;
      pose.y += (float)fields->velocity_y * dt;
    }
    transform = pipit_affine_multiply(pipit_affine_from_pose(pose), transform);
    *jumped |= (fields->flags & PIPIT_NODE_TELEPORTED) != 0;
    if (fields->flags & PIPIT_NODE_PINNED) break;
  }
  return transform;
}

pipit_status pipit_world_amend_tick(pipit_world *world, pipit_node node) {
  if (!pipit_world_holds(world, node)) return pipit_no_such_node(node);
  pipit_entry *const entry = &world->entries.items[node];
  if (!entry->member[PIPIT_AWAKE]) return PIPIT_OK;
  if (entry->fields->flags & PIPIT_NODE_ARRIVED) entry->fields->flags |= PIPIT_NODE_TELEPORTED;
  entry->latest = entry->previous;
  record_pose(entry);
  return PIPIT_OK;
}
