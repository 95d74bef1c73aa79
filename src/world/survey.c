/* survey.c: lists what a view shows of a world, as quads in the order of drawing. */
#include "world/entry.h"

static float mix(float from, float to, float fraction) { return from + (to - from) * fraction; }

/* A scale that changes sign is a flip, which must not be seen to pass through zero. */
static float mix_scale(float from, float to, float fraction) {
  return from * to < 0 ? to : mix(from, to, fraction);
}

static pipit_point position_between_ticks(const pipit_fields *fields, float fraction) {
  const pipit_point from = fields->previous, to = {(float)fields->x, (float)fields->y};
  if (fraction >= 1 || fields->flags & PIPIT_NODE_TELEPORTED) return to;
  return (pipit_point){mix(from.x, to.x, fraction), mix(from.y, to.y, fraction)};
}

static pipit_pose pose_between_ticks(const pipit_entry *entry, float fraction) {
  const pipit_pose to = pipit_pose_of(entry->fields, entry->look);
  if (fraction >= 1 || entry->fields->flags & PIPIT_NODE_TELEPORTED) return to;
  const pipit_stance from = entry->previous;
  const pipit_point at = position_between_ticks(entry->fields, fraction);
  const float turn =
      from.rotation == to.rotation ? 0 : remainderf(to.rotation - from.rotation, 2 * (float)M_PI);
  return (pipit_pose){at.x, at.y, to.rotation - turn * (1 - fraction),
                      mix_scale(from.scale_x, to.scale_x, fraction),
                      mix_scale(from.scale_y, to.scale_y, fraction)};
}

static void note_view(pipit_world *world, const pipit_gfx *gfx) {
  const pipit_affine view = gfx->view;
  const pipit_rect area = gfx->view_area;
  world->view_center = pipit_affine_apply(pipit_affine_invert(view), area.x + area.width / 2,
                                          area.y + area.height / 2);
  world->view_reach = (pipit_point){area.width / 2 / hypotf(view.a, view.c),
                                    area.height / 2 / hypotf(view.b, view.d)};
}

bool pipit_world_pen(pipit_world *world, const pipit_gfx *gfx, pipit_node node, float fraction,
                     pipit_pen *out) {
  if (!pipit_world_holds(world, node)) return false;
  pipit_entry *const entries = world->entries.items;
  pipit_ranking *const lineage = &world->scratch;
  lineage->count = 0;
  for (pipit_node at = node; at == node || entries[at].member[PIPIT_AWAKE]; at = entries[at].parent)
    PIPIT_PUSH(*lineage, (pipit_ranked){.id = at});
  note_view(world, gfx);
  while (lineage->count) {
    pipit_entry *const entry = &entries[lineage->items[--lineage->count].id];
    pipit_keep_placement(world, entry,
                         pipit_entry_place(world, entry, pose_between_ticks(entry, fraction)));
  }
  const pipit_placement *const placement = &pipit_spot_of(world, node)->placement;
  *out = pipit_pen_of(gfx, entries[node].fields, placement);
  return placement->visible;
}

/* Makes the world's SEEN the sleepers that the view may touch, in tree order. */
static void find_sleepers(pipit_world *world, const pipit_gfx *gfx) {
  const pipit_bounds area = pipit_gfx_seen(gfx, gfx->view);
  const float slack = gfx->snaps ? 0.5F : 0;
  pipit_ranking *const seen = &world->seen;
  seen->count = 0;
  pipit_grid_query(
      &world->sleepers,
      (pipit_bounds){area.left - slack, area.top - slack, area.right + slack, area.bottom + slack},
      seen);
  for (uint32_t i = 0; i < seen->count; i++)
    seen->items[i].key = world->entries.items[seen->items[i].id].enter;
  pipit_sort(seen, &world->scratch);
}

/* Has FIGURE, whose quads are the last so far, drawn: as a part of the one before, if it can be. */
static void add_figure(pipit_world *world, pipit_figure figure) {
  if (world->figures.count) {
    pipit_figure *const last = &world->figures.items[world->figures.count - 1];
    if (!last->hooked && !last->copies && !figure.copies && last->texture.id == figure.texture.id &&
        last->blend == figure.blend && last->z == figure.z && last->context == figure.context) {
      last->count += figure.count;
      last->hooked = figure.hooked;
      return;
    }
  }
  PIPIT_PUSH(world->figures, figure);
}

/* Makes *QUAD a node's picture, through PEN.  Returns the texture to draw it with, if it has one,
   and stores in *IN_VIEW whether any of it shows. */
static pipit_texture make_quad(const pipit_gfx *gfx, const pipit_fields *fields,
                               const pipit_look *look, const pipit_pen *pen, pipit_quad *quad,
                               bool *in_view) {
  const pipit_texture_data *const texture = pipit_texture_get(&gfx->textures, fields->texture);
  if (!texture) return (pipit_texture){0};
  const pipit_sprite sprite = pipit_sprite_of(fields->flags, look);
  pipit_rect source;
  const pipit_rect rect = pipit_sprite_rect(&sprite, texture->size, &source);
  const pipit_texture page = pipit_texture_on_page(texture, &source);
  *in_view = pipit_gfx_make_quad(gfx, pen, rect, source, quad);
  return page.id ? page : fields->texture;
}

static bool hooks_show(const pipit_entry *entry, const pipit_gfx *gfx, const pipit_pen *pen) {
  if (!entry->draws) return false;
  const pipit_affine box = pipit_affine_of_rect(pen->transform, entry->look->source);
  return pipit_entry_roams(entry) || pipit_bounds_overlap(pipit_affine_bounds(box), gfx->clip);
}

/* Lists NODE if it shows. */
static void add_node(pipit_world *world, const pipit_gfx *gfx, pipit_node node,
                     const pipit_placement *placement) {
  const pipit_entry *const entry = &world->entries.items[node];
  const pipit_pen pen = pipit_pen_of(gfx, entry->fields, placement);
  const uint32_t first = world->quads.count;
  bool in_view = false;
  const pipit_texture texture =
      make_quad(gfx, entry->fields, entry->look, &pen, &world->quads.items[first], &in_view);
  if (!in_view && !hooks_show(entry, gfx, &pen)) return;
  world->quads.count += in_view;
  add_figure(world,
             (pipit_figure){first, in_view, 0, 0, texture, pen.blend, entry->draws ? node : 0,
                            placement->z, .context = placement->context});
}

static pipit_point snapped(pipit_affine to_world, pipit_affine to_pixels, pipit_point point) {
  const pipit_point at = pipit_affine_apply(to_world, point.x, point.y);
  return pipit_affine_apply(to_pixels, floorf(at.x + 0.5F), floorf(at.y + 0.5F));
}

/* All that two simple siblings can differ in, but for position. */
static uint64_t kind_of(const pipit_fields *fields) {
  return (uint64_t)fields->texture.id << 16 | (uint64_t)fields->blend << 8 | fields->flags;
}

/* Has PATTERN drawn as FIGURE, at the COUNT origins that lie past the end of the world's. */
static void add_copies(pipit_world *world, pipit_figure figure, pipit_quad pattern,
                       uint32_t count) {
  const pipit_point *const origins = &world->origins.items[world->origins.count];
  figure.first = world->quads.count;
  figure.count = count < PIPIT_MANY_COPIES ? count : 1;
  for (uint32_t i = 0; i < figure.count; i++) {
    pipit_quad *const quad = &world->quads.items[world->quads.count++];
    *quad = pattern;
    quad->placement.tx = origins[i].x;
    quad->placement.ty = origins[i].y;
  }
  if (count >= PIPIT_MANY_COPIES) {
    figure.first_origin = world->origins.count;
    world->origins.count += figure.copies = count;
  }
  add_figure(world, figure);
}

/* Lists the awake nodes from START on, and before END, for as long as they differ from the first
   only in position.  That one is simple, and its parent is ABOVE.  Returns where it stopped. */
static uint32_t add_crowd(pipit_world *world, const pipit_gfx *gfx, const pipit_placement *above,
                          uint32_t start, uint32_t end, float fraction) {
  const pipit_walk awake = pipit_walk_of(world);
  const pipit_fields model = *pipit_walk_to(awake, start);
  const uint64_t kind = kind_of(&model);
  const pipit_affine from = above->transform, view = above->pinned ? gfx->pinned : gfx->view;
  const pipit_affine whole = pipit_affine_multiply(view, from);
  const bool snaps = gfx->snaps;
  pipit_pen pen = pipit_pen_of(gfx, &model, above);
  pen.transform.tx = pen.transform.ty = 0;
  pipit_quad pattern = {0};
  const pipit_texture texture =
      make_quad(gfx, &model, &pipit_plain_look, &pen, &pattern, &(bool){0});
  const bool shows = texture.id && above->visible && !(model.flags & PIPIT_NODE_HIDDEN);
  const pipit_bounds size = pipit_affine_bounds(pattern.placement), clip = gfx->clip;
  const pipit_bounds room = {clip.left - size.right, clip.top - size.bottom, clip.right - size.left,
                             clip.bottom - size.top};

  pipit_point *const first = &world->origins.items[world->origins.count], *origin = first;
  uint32_t index = start;
  for (; index < end; index++) {
    const pipit_fields *const fields = pipit_walk_to(awake, index);
    if (!fields->simple || fields->parent != model.parent || kind_of(fields) != kind) break;
    pipit_point at = position_between_ticks(fields, fraction);
    at = snaps ? snapped(from, view, at) : pipit_affine_apply(whole, at.x, at.y);
    *origin = (pipit_point){pattern.placement.tx + at.x, pattern.placement.ty + at.y};
    origin +=
        (at.x >= room.left) & (at.x <= room.right) & (at.y >= room.top) & (at.y <= room.bottom);
  }
  const pipit_figure figure = {
      .texture = texture, .blend = pen.blend, .z = above->z, .context = above->context};
  if (shows && origin > first) add_copies(world, figure, pattern, (uint32_t)(origin - first));
  return index;
}

/* Flattened, so that a placement stays in registers on its way to a quad. */
__attribute__((flatten)) static void add_awake(pipit_world *world, const pipit_gfx *gfx,
                                               uint32_t start, uint32_t end, float fraction) {
  const pipit_walk awake = pipit_walk_of(world);
  pipit_entry *const entries = world->entries.items;
  for (uint32_t i = start; i < end;) {
    const pipit_fields *const fields = pipit_walk_to(awake, i);
    if (fields->simple && !(fields->flags & PIPIT_NODE_PINNED) &&
        fields->parent < world->entries.count &&
        !pipit_spot_of(world, fields->parent)->placement.sorts) {
      i = add_crowd(world, gfx, &pipit_spot_of(world, fields->parent)->placement, i, end, fraction);
      continue;
    }
    const pipit_node node = awake.nodes[i++].id;
    pipit_entry *const entry = &entries[node];
    const pipit_placement placement =
        pipit_entry_place(world, entry, pose_between_ticks(entry, fraction));
    if (entry->first_child || entry->draws) pipit_keep_placement(world, entry, placement);
    if (placement.visible) add_node(world, gfx, node, &placement);
  }
}

/* From tree order to that of drawing. */
static void order_figures(pipit_world *world, const pipit_gfx *gfx) {
  pipit_ranking *const shown = &world->shown;
  const pipit_figure *const figures = world->figures.items;
  bool layered = false, contexts = false;
  PIPIT_RESERVE(*shown, world->figures.count);
  shown->count = world->figures.count;
  for (uint32_t i = 0; i < shown->count; i++) {
    shown->items[i].id = i;
    layered |= figures[i].z != 0;
    contexts |= figures[i].context != 0;
  }
  if (contexts) pipit_apply_contexts(world, gfx);
  if (!layered) return;
  for (uint32_t i = 0; i < shown->count; i++)
    shown->items[i].key = pipit_float_key(figures[shown->items[i].id].z);
  pipit_sort(shown, &world->scratch);
}

void pipit_world_begin_draw(pipit_world *world, const pipit_gfx *gfx, float fraction) {
  if (world->root && world->texture_resizes != gfx->textures.resizes)
    pipit_world_wake(world, world->root);
  world->texture_resizes = gfx->textures.resizes;

  const pipit_ranking *const awake = pipit_roster_tidy(world, PIPIT_AWAKE);
  world->quads.count = world->origins.count = world->figures.count = world->drawn = 0;
  world->settings.count = 0;
  PIPIT_PUSH(world->settings, (pipit_setting){.style = gfx->view_style});
  note_view(world, gfx);
  find_sleepers(world, gfx);
  PIPIT_RESERVE(world->quads, world->seen.count + awake->count);
  PIPIT_RESERVE(world->origins, awake->count);

  uint32_t reached = 0;
  for (uint32_t i = 0; i < world->seen.count; i++) {
    const pipit_ranked sleeper = world->seen.items[i];
    uint32_t end = reached;
    while (end < awake->count && awake->items[end].key < sleeper.key) end++;
    if (end > reached) add_awake(world, gfx, reached, end, fraction);
    reached = end;
    add_node(world, gfx, sleeper.id, &pipit_spot_of(world, sleeper.id)->placement);
  }
  add_awake(world, gfx, reached, awake->count, fraction);
  order_figures(world, gfx);
}
