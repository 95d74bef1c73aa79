/* context.c: what layers and shaders mean for the nodes below them: parallax, clips and order.

   Few nodes have any of these, so a placement only names the nearest node that has. */
#include "world/entry.h"

/* Styles that are nested deeper start afresh, which bounds the recursion. */
#define MAX_NESTING 256

static const pipit_layer *layer_of(const pipit_entry *entry) {
  return entry->layer ? &((const pipit_layer_look *)entry->look)->layer : NULL;
}

bool pipit_entry_has_parallax(const pipit_entry *entry) {
  const pipit_layer *const layer = layer_of(entry);
  return layer && (layer->parallax.x != 1 || layer->parallax.y != 1);
}

/* Light stays off what is fixed to the screen. */
static bool shuns_light(const pipit_entry *entry) {
  const pipit_layer *const layer = layer_of(entry);
  return entry->unlit || entry->fields->flags & PIPIT_NODE_PINNED ||
         (layer && layer->parallax.x == 0 && layer->parallax.y == 0);
}

static pipit_point parallax_shift(const pipit_world *world, const pipit_layer *layer,
                                  const pipit_placement *above, pipit_point outer_shift) {
  pipit_point rest = world->view_reach;
  if (layer->has_origin) {
    rest = pipit_affine_apply(above->transform, layer->origin.x, layer->origin.y);
    rest = (pipit_point){rest.x - outer_shift.x, rest.y - outer_shift.y};
  }
  return (pipit_point){(world->view_center.x - rest.x) * (1 - layer->parallax.x),
                       (world->view_center.y - rest.y) * (1 - layer->parallax.y)};
}

void pipit_open_context(pipit_world *world, const pipit_entry *entry, pipit_spot *spot) {
  const pipit_node node = (pipit_node)(entry - world->entries.items);
  const pipit_placement *const above = &pipit_spot_of(world, entry->parent)->placement;
  const pipit_layer *const layer = layer_of(entry);
  pipit_placement *const placement = &spot->placement;
  pipit_context context = pipit_spot_of(world, above->context)->context;

  if (!placement->pinned && pipit_entry_has_parallax(entry)) {
    const pipit_point shift = parallax_shift(world, layer, above, context.shift);
    placement->transform.tx += shift.x;
    placement->transform.ty += shift.y;
    context.shift = (pipit_point){context.shift.x + shift.x, context.shift.y + shift.y};
    context.styler = node;
  }
  if (entry->look->shader.id || (layer && layer->clips) || shuns_light(entry))
    context.styler = node;
  if (above->sorts) {
    if (!context.sorter) context.sorter = entry->parent;
    context.sort_y = placement->transform.ty;
  }
  placement->sorts = layer && layer->sorts;
  placement->context = node;
  spot->context = context;
}

/* The index among the world's settings of what applies below the node CONTEXT. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static uint32_t find_setting(pipit_world *world, const pipit_gfx *gfx, pipit_node context,
                             uint32_t depth) {
  const pipit_node node = pipit_spot_of(world, context)->context.styler;
  const pipit_entry *const entry = &world->entries.items[node];
  pipit_spot *const spot = pipit_spot_of(world, node);
  if (!node || depth == MAX_NESTING) return 0;
  if (spot->setting < world->settings.count && world->settings.items[spot->setting].node == node)
    return spot->setting;

  const uint32_t outer =
      find_setting(world, gfx, pipit_spot_of(world, entry->parent)->placement.context, depth + 1);
  pipit_setting setting = {world->settings.items[outer].style, spot->context.shift, node};
  const pipit_layer *const layer = layer_of(entry);
  if (entry->look->shader.id) setting.style.shader = entry->look->shader;
  if (shuns_light(entry)) setting.style.lit = false;
  if (layer && layer->clips)
    pipit_style_clip(
        &setting.style,
        pipit_affine_of_rect(pipit_placement_to_pixels(&spot->placement, gfx), layer->clip));
  PIPIT_PUSH(world->settings, setting);
  return spot->setting = world->settings.count - 1;
}

/* The figures under one sorter are neighbours in tree order, and keep that stretch of the list. */
static void sort_by_y(pipit_world *world) {
  pipit_ranking *const shown = &world->shown;
  pipit_node sorter = 0;
  uint64_t start = 0;
  bool any = false;
  for (uint32_t i = 0; i < shown->count; i++) {
    const pipit_context *const context =
        &pipit_spot_of(world, world->figures.items[shown->items[i].id].context)->context;
    if (!context->sorter || context->sorter != sorter) start = i;
    sorter = context->sorter;
    any |= sorter != 0;
    shown->items[i].key = start << 32 | (sorter ? pipit_float_key(context->sort_y) : 0);
  }
  if (any) pipit_sort(shown, &world->scratch);
}

void pipit_apply_contexts(pipit_world *world, const pipit_gfx *gfx) {
  sort_by_y(world);
  for (uint32_t i = 0; i < world->figures.count; i++) {
    pipit_figure *const figure = &world->figures.items[i];
    figure->setting = find_setting(world, gfx, figure->context, 0);
  }
}
