/* draw.c: the drawing walk.  It hands back to its caller for a node's own code, and never calls
   that code itself. */
#include "world/entry.h"

static float mix(float from, float to, float fraction) { return from + (to - from) * fraction; }

/* A scale that changes sign is a flip, which must not be seen to pass through zero. */
static float mix_scale(float from, float to, float fraction) {
  return from * to < 0 ? to : mix(from, to, fraction);
}

static pipit_pose pose_between_ticks(const pipit_entry *entry, float fraction) {
  const pipit_pose from = entry->previous, to = pipit_fields_pose(entry->fields);
  if (fraction >= 1 || entry->fields->flags & PIPIT_NODE_TELEPORTED) return to;
  const float turn =
      from.rotation == to.rotation ? 0 : remainderf(to.rotation - from.rotation, 2 * (float)M_PI);
  return (pipit_pose){
      mix(from.x, to.x, fraction), mix(from.y, to.y, fraction), to.rotation - turn * (1 - fraction),
      mix_scale(from.scale_x, to.scale_x, fraction), mix_scale(from.scale_y, to.scale_y, fraction)};
}

static pipit_bounds bounds_in_world(const pipit_gfx *gfx) {
  const pipit_bounds clip = gfx->clip;
  /* One pixel more all round allows for rounding. */
  const pipit_rect view = {clip.left - 1, clip.top - 1, clip.right - clip.left + 2,
                           clip.bottom - clip.top + 2};
  return pipit_affine_bounds(pipit_affine_of_rect(pipit_affine_invert(gfx->view), view));
}

void pipit_world_begin_draw(pipit_world *world, const pipit_gfx *gfx, float fraction) {
  if (world->root && world->texture_resizes != gfx->textures.resizes)
    pipit_world_wake(world, world->root);
  world->texture_resizes = gfx->textures.resizes;

  const pipit_ranking *const awake = pipit_roster_tidy(world, PIPIT_AWAKE);
  pipit_entry *const entries = world->entries.items;
  pipit_ranking *const shown = &world->shown;
  shown->count = world->drawn = 0;
  pipit_grid_query(&world->sleepers, bounds_in_world(gfx), shown);
  bool layered = false;
  for (uint32_t i = 0; i < shown->count; i++) {
    shown->items[i].key = entries[shown->items[i].id].enter;
    layered |= entries[shown->items[i].id].placement.z != 0;
  }

  PIPIT_RESERVE(*shown, shown->count + awake->count);
  for (uint32_t i = 0; i < awake->count; i++) {
    pipit_entry *const entry = &entries[awake->items[i].id];
    pipit_entry_place(world, entry, pose_between_ticks(entry, fraction));
    if (!entry->placement.visible || !(entry->fields->texture.id || entry->draws)) continue;
    shown->items[shown->count++] = awake->items[i];
    layered |= entry->placement.z != 0;
  }

  pipit_sort(shown, &world->scratch);
  if (!layered) return;
  for (uint32_t i = 0; i < shown->count; i++)
    shown->items[i].key = pipit_float_key(entries[shown->items[i].id].placement.z);
  pipit_sort(shown, &world->scratch);
}

pipit_node pipit_world_continue_draw(pipit_world *world, pipit_gfx *gfx) {
  const pipit_affine view = gfx->view;
  for (uint32_t i = world->drawn; i < world->shown.count; i++) {
    const pipit_node node = world->shown.items[i].id;
    const pipit_entry *const entry = &world->entries.items[node];
    if (!entry->placement.visible) continue; /* Removed since the list was made. */

    const pipit_fields *const fields = entry->fields;
    const pipit_pen pen = {pipit_affine_multiply(view, entry->placement.transform),
                           entry->placement.color, fields->blend % PIPIT_BLEND_MODES};
    const pipit_texture_data *const texture = pipit_texture_get(&gfx->textures, fields->texture);
    if (texture) {
      const pipit_sprite sprite = pipit_fields_sprite(fields);
      pipit_gfx_draw_sprite(gfx, &pen, texture, &sprite);
    }
    if (entry->draws) {
      pipit_gfx_reset_pen(gfx, pen);
      world->drawn = i + 1;
      return node;
    }
  }
  world->drawn = world->shown.count;
  return 0;
}
