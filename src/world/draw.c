/* draw.c: the drawing walk.  It hands back to its caller for a node's own code, and never calls
   that code itself. */
#include "world/entry.h"

static void hand_over(const pipit_world *world, pipit_gfx *gfx, const pipit_figure *figure) {
  const pipit_entry *const entry = &world->entries.items[figure->hooked];
  const pipit_point shift = world->settings.items[figure->setting].shift;
  pipit_gfx_reset_pen(gfx, pipit_pen_of(gfx, entry->fields, &entry->placement));
  gfx->plane = entry->placement.pinned
                   ? gfx->pinned
                   : pipit_affine_multiply(gfx->view, (pipit_affine){1, 0, 0, 1, shift.x, shift.y});
}

pipit_node pipit_world_continue_draw(pipit_world *world, pipit_gfx *gfx) {
  uint32_t setting = UINT32_MAX;
  for (uint32_t i = world->drawn; i < world->shown.count; i++) {
    const pipit_figure *const figure = &world->figures.items[world->shown.items[i].id];
    if (figure->setting != setting)
      pipit_gfx_reset_style(gfx, &world->settings.items[setting = figure->setting].style);
    const pipit_texture_data *const texture = pipit_texture_get(&gfx->textures, figure->texture);
    if (texture)
      pipit_batch_add_all(&gfx->batch, texture, figure->blend, &world->quads.items[figure->first],
                          figure->count);

    /* It may have been removed since. */
    if (figure->hooked && world->entries.items[figure->hooked].placement.visible) {
      hand_over(world, gfx, figure);
      world->drawn = i + 1;
      return figure->hooked;
    }
  }
  world->drawn = world->shown.count;
  pipit_gfx_reset_style(gfx, &gfx->view_style);
  return 0;
}
