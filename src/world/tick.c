/* tick.c: what a tick does to the nodes that are awake. */
#include "world/entry.h"

static void record_stance(pipit_entry *entry) {
  const pipit_pose pose = pipit_pose_of(entry->fields, entry->look);
  const pipit_stance stance = {pose.rotation, pose.scale_x, pose.scale_y};
  entry->previous = entry->fields->flags & PIPIT_NODE_TELEPORTED ? stance : entry->latest;
  entry->latest = stance;
}

static inline void record_position(pipit_fields *fields) {
  const pipit_point position = {(float)fields->x, (float)fields->y};
  fields->previous = fields->latest;
  fields->latest = position;
  if (!(fields->flags & (PIPIT_NODE_TELEPORTED | PIPIT_NODE_ARRIVED))) return;
  const bool teleported = fields->flags & PIPIT_NODE_TELEPORTED;
  fields->flags &= (uint8_t) ~(PIPIT_NODE_TELEPORTED | PIPIT_NODE_ARRIVED);
  if (!teleported) return;
  fields->previous = position;
  fields->flags |= PIPIT_NODE_ARRIVED;
}

static void put_to_sleep(pipit_world *world, pipit_node node, const pipit_textures *textures) {
  pipit_entry *const entry = &world->entries.items[node];
  pipit_roster_set(world, PIPIT_AWAKE, node, false);
  entry->fields->alert = 0;
  entry->fields->flags &= (uint8_t)~PIPIT_NODE_ARRIVED;
  entry->previous = entry->latest;
  entry->fields->previous = entry->fields->latest;
  const pipit_placement placement =
      pipit_entry_place(world, entry, pipit_pose_of(entry->fields, entry->look));
  pipit_keep_placement(world, entry, placement);
  if (!placement.visible) return;

  const pipit_texture_data *const texture =
      textures ? pipit_texture_get(textures, entry->fields->texture) : NULL;
  if (!texture && !entry->draws) return;
  pipit_rect rect = entry->look->source;
  if (texture) {
    const pipit_sprite sprite = pipit_sprite_of(entry->fields->flags, entry->look);
    rect = pipit_sprite_rect(&sprite, texture->size, &(pipit_rect){0});
  }
  const pipit_bounds everywhere = {-INFINITY, -INFINITY, INFINITY, INFINITY};
  pipit_grid_insert(&world->sleepers, node,
                    pipit_entry_roams(entry) || placement.pinned
                        ? everywhere
                        : pipit_affine_bounds(pipit_affine_of_rect(placement.transform, rect)));
}

static bool is_awake(const pipit_world *world, pipit_node node) {
  return node < world->entries.count && world->entries.items[node].member[PIPIT_AWAKE];
}

void pipit_world_end_tick(pipit_world *world, double dt, const pipit_textures *textures) {
  pipit_roster_tidy(world, PIPIT_AWAKE);
  const pipit_walk awake = pipit_walk_of(world);
  pipit_entry *const entries = world->entries.items;
  for (uint32_t i = 0; i < awake.count; i++) {
    pipit_fields *const fields = pipit_walk_to(awake, i);
    const pipit_node node = awake.nodes[i].id;
    const bool moving = !fields->halted && (fields->velocity_x != 0 || fields->velocity_y != 0);
    if (moving && (fields->simple || !entries[node].steered)) {
      fields->x += fields->velocity_x * dt;
      fields->y += fields->velocity_y * dt;
    }
    if (!fields->simple) record_stance(&entries[node]);
    record_position(fields);
    if (moving)
      fields->alert = PIPIT_ALERT_TICKS;
    else if (fields->alert > 1)
      fields->alert--;
    else if (!is_awake(world, fields->parent) && !is_awake(world, entries[node].parent) &&
             !pipit_entry_has_parallax(&entries[node]))
      put_to_sleep(world, node, textures);
  }
}

pipit_affine pipit_world_foresee(const pipit_world *world, pipit_node node, float dt,
                                 bool *jumped) {
  pipit_affine transform = PIPIT_IDENTITY;
  for (; pipit_world_holds(world, node); node = world->entries.items[node].parent) {
    const pipit_fields *const fields = world->entries.items[node].fields;
    pipit_pose pose = pipit_pose_of(fields, world->entries.items[node].look);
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
  entry->fields->latest = entry->fields->previous;
  record_stance(entry);
  record_position(entry->fields);
  return PIPIT_OK;
}
