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

static void note_view(pipit_world *world, const pipit_gfx *gfx) {
  const pipit_affine view = gfx->view;
  const pipit_rect area = gfx->view_area;
  world->view_center = pipit_affine_apply(pipit_affine_invert(view), area.x + area.width / 2,
                                          area.y + area.height / 2);
  world->view_reach = (pipit_point){area.width / 2 / hypotf(view.a, view.c),
                                    area.height / 2 / hypotf(view.b, view.d)};
  world->settings.count = 0;
  PIPIT_PUSH(world->settings, (pipit_setting){.style = gfx->view_style});
}

static pipit_bounds bounds_in_world(const pipit_gfx *gfx) {
  const pipit_bounds seen = pipit_gfx_seen(gfx, gfx->view);
  const float slack = gfx->snaps ? 0.5F : 0;
  return (pipit_bounds){seen.left - slack, seen.top - slack, seen.right + slack,
                        seen.bottom + slack};
}

static pipit_pen pen_of(const pipit_gfx *gfx, const pipit_fields *fields,
                        const pipit_placement *placement) {
  return (pipit_pen){pipit_placement_to_pixels(placement, gfx), placement->color,
                     fields->blend % PIPIT_BLEND_MODES};
}

/* Which of the later passes a list of figures needs. */
typedef struct {
  bool layered;
  pipit_node contexts;
} needs;

static bool hooks_show(const pipit_entry *entry, const pipit_gfx *gfx,
                       const pipit_placement *placement) {
  if (!entry->draws) return false;
  const pipit_affine box =
      pipit_affine_of_rect(pipit_placement_to_pixels(placement, gfx), entry->fields->source);
  return pipit_entry_roams(entry) || pipit_bounds_overlap(pipit_affine_bounds(box), gfx->clip);
}

/* Lists NODE if it shows.  There must be room. */
static void add_figure(pipit_world *world, const pipit_gfx *gfx, pipit_ranked node,
                       const pipit_placement *placement, needs *needed) {
  const pipit_entry *const entry = &world->entries.items[node.id];
  const pipit_fields *const fields = entry->fields;
  const pipit_texture_data *const texture = pipit_texture_get(&gfx->textures, fields->texture);
  pipit_figure *const figure = &world->figures.items[world->figures.count];
  bool in_view = false;
  if (texture) {
    const pipit_pen pen = pen_of(gfx, fields, placement);
    const pipit_sprite sprite = pipit_fields_sprite(fields);
    pipit_rect source;
    const pipit_rect rect = pipit_sprite_rect(&sprite, texture->size, &source);
    in_view = pipit_gfx_make_quad(gfx, &pen, rect, source, &figure->quad);
    figure->blend = pen.blend;
  }
  if (!in_view && !hooks_show(entry, gfx, placement)) return;
  figure->texture = in_view ? fields->texture : (pipit_texture){0};
  figure->hooked = entry->draws ? node.id : 0;
  figure->z = placement->z;
  needed->layered |= placement->z != 0;
  needed->contexts |= figure->context = placement->context;
  world->shown.items[world->shown.count++] = (pipit_ranked){node.key, world->figures.count++};
}

/* Flattened, so that a placement stays in registers on its way to a quad. */
__attribute__((flatten)) void pipit_world_begin_draw(pipit_world *world, const pipit_gfx *gfx,
                                                     float fraction) {
  if (world->root && world->texture_resizes != gfx->textures.resizes)
    pipit_world_wake(world, world->root);
  world->texture_resizes = gfx->textures.resizes;

  const pipit_ranking *const awake = pipit_roster_tidy(world, PIPIT_AWAKE);
  pipit_entry *const entries = world->entries.items;
  pipit_ranking *const shown = &world->shown, *const sleepers = &world->scratch;
  world->figures.count = shown->count = sleepers->count = world->drawn = 0;
  note_view(world, gfx);
  pipit_grid_query(&world->sleepers, bounds_in_world(gfx), sleepers);
  PIPIT_RESERVE(world->figures, sleepers->count + awake->count);
  PIPIT_RESERVE(*shown, sleepers->count + awake->count);

  needs needed = {0};
  for (uint32_t i = 0; i < sleepers->count; i++) {
    const pipit_node node = sleepers->items[i].id;
    add_figure(world, gfx, (pipit_ranked){entries[node].enter, node}, &entries[node].placement,
               &needed);
  }
  for (uint32_t i = 0; i < awake->count; i++) {
    pipit_fetch_ahead(world, awake, i);
    pipit_entry *const entry = &entries[awake->items[i].id];
    const pipit_placement placement =
        pipit_entry_place(world, entry, pose_between_ticks(entry, fraction));
    if (entry->first_child || entry->draws) entry->placement = placement;
    if (placement.visible) add_figure(world, gfx, awake->items[i], &placement, &needed);
  }

  pipit_sort(shown, &world->scratch);
  if (needed.contexts) pipit_apply_contexts(world, gfx);
  if (!needed.layered) return;
  for (uint32_t i = 0; i < shown->count; i++)
    shown->items[i].key = pipit_float_key(world->figures.items[shown->items[i].id].z);
  pipit_sort(shown, &world->scratch);
}

static void hand_over(const pipit_world *world, pipit_gfx *gfx, const pipit_figure *figure) {
  const pipit_entry *const entry = &world->entries.items[figure->hooked];
  const pipit_point shift = world->settings.items[figure->setting].shift;
  pipit_gfx_reset_pen(gfx, pen_of(gfx, entry->fields, &entry->placement));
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
    if (texture) *pipit_batch_add(&gfx->batch, texture, figure->blend) = figure->quad;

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
