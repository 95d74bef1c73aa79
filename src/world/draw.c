/* draw.c: the drawing walk.  It hands back to its caller for a node's own code, and never calls
   that code itself. */
#include "world/entry.h"

static void hand_over(const pipit_world *world, pipit_gfx *gfx, const pipit_figure *figure) {
  const pipit_entry *const entry = &world->entries.items[figure->hooked];
  const pipit_placement *const placement = &pipit_spot_of(world, figure->hooked)->placement;
  const pipit_point shift = world->settings.items[figure->setting].shift;
  pipit_gfx_reset_pen(gfx, pipit_pen_of(gfx, entry->fields, placement));
  gfx->plane = placement->pinned
                   ? gfx->pinned
                   : pipit_affine_multiply(gfx->view, (pipit_affine){1, 0, 0, 1, shift.x, shift.y});
}

static void draw_quads(const pipit_world *world, pipit_gfx *gfx, const pipit_figure *figure) {
  const pipit_texture_data *const texture = pipit_texture_get(&gfx->textures, figure->texture);
  if (!texture) return;
  const pipit_quad *const quads = &world->quads.items[figure->first];
  if (figure->copies)
    pipit_batch_draw_copies(&gfx->batch, texture, figure->blend, quads,
                            &world->origins.items[figure->first_origin], figure->copies);
  else
    pipit_batch_add_all(&gfx->batch, texture, figure->blend, quads, figure->count);
}

pipit_node pipit_world_continue_draw(pipit_world *world, pipit_gfx *gfx) {
  uint32_t setting = UINT32_MAX;
  for (uint32_t i = world->drawn; i < world->shown.count; i++) {
    const pipit_figure *const figure = &world->figures.items[world->shown.items[i].id];
    if (figure->setting != setting)
      pipit_gfx_reset_style(gfx, &world->settings.items[setting = figure->setting].style);
    draw_quads(world, gfx, figure);

    /* It may have been removed since. */
    if (figure->hooked && pipit_spot_of(world, figure->hooked)->placement.visible) {
      hand_over(world, gfx, figure);
      world->drawn = i + 1;
      return figure->hooked;
    }
  }
  world->drawn = world->shown.count;
  pipit_gfx_reset_style(gfx, &gfx->view_style);
  return 0;
}
