/* space.c: adding, changing and removing colliders, and the order of a step. */
#include "collision/collider.h"

#include <stdlib.h>

pipit_space *pipit_space_create(pipit_world *world) {
  pipit_space *const space = pipit_allocate(sizeof *space);
  space->world = world;
  PIPIT_PUSH(space->colliders, (pipit_collider){0});
  return space;
}

static void drop_body(pipit_collider *collider) {
  if (!collider->body) return;
  free(collider->body->bends.items);
  free(collider->body->bumped.items);
  free(collider->body);
  collider->body = NULL;
}

static void release(pipit_collider *collider) {
  drop_body(collider);
  pipit_terrain_destroy(collider->terrain);
  free(collider->own.items);
  free(collider->picture.items);
  free(collider->pieces.items);
  free(collider->feels.items);
  free(collider->felt_by.items);
}

void pipit_space_destroy(pipit_space *space) {
  if (!space) return;
  for (uint32_t id = 1; id < space->colliders.count; id++) release(&space->colliders.items[id]);
  if (space->rider) space->rider->destroy(space->rider);
  pipit_grid_clear(&space->solids);
  pipit_grid_clear(&space->hearing);
  pipit_grid_clear(&space->deaf);
  void *const arrays[] = {space->colliders.items,  space->by_node.items, space->vacant.items,
                          space->changed.items,    space->news.items,    space->report.items,
                          space->news_order.items, space->found.items,   space->near.items,
                          space->listed.items,     space->scratch.items};
  for (size_t i = 0; i < PIPIT_COUNT_OF(arrays); i++) free(arrays[i]);
  free(space);
}

void pipit_space_use_textures(pipit_space *space, const pipit_textures *textures) {
  space->textures = textures;
}

pipit_effort pipit_space_effort(const pipit_space *space) { return space->effort; }

pipit_collider_id pipit_space_add(pipit_space *space) {
  if (!space->vacant.count) {
    PIPIT_PUSH(space->vacant, space->colliders.count);
    PIPIT_PUSH(space->colliders, (pipit_collider){0});
  }
  const pipit_collider_id id = space->vacant.items[--space->vacant.count];
  pipit_collider *const collider = &space->colliders.items[id];
  collider->serial = ++space->serial;
  collider->box = collider->reach = PIPIT_NO_BOX;
  return id;
}

void pipit_space_remove(pipit_space *space, pipit_collider_id id) {
  pipit_collider *const collider = pipit_collider_get(space, id);
  if (!collider) return;
  pipit_space_link(space, id, 0);
  pipit_collider_part(space, id);
  space->listeners -= collider->traits.listens;
  release(collider);
  *collider = (pipit_collider){.changed = collider->changed};
  PIPIT_PUSH(space->vacant, id);
}

void pipit_space_link(pipit_space *space, pipit_collider_id id, pipit_node node) {
  pipit_collider *const collider = pipit_collider_get(space, id);
  if (!collider) return;
  if (collider->node) {
    pipit_world_steer(space->world, collider->node, false);
    space->by_node.items[collider->node] = 0;
  }
  const bool usable = pipit_world_fields(space->world, node) && !pipit_collider_of(space, node);
  collider->node = usable ? node : 0;
  if (usable) {
    while (space->by_node.count <= node) PIPIT_PUSH(space->by_node, 0);
    space->by_node.items[node] = id;
    pipit_world_steer(space->world, node, collider->body != NULL);
  }
  pipit_collider_refresh(space, id, true);
}

static double limited(double value, double most) { return pipit_least(pipit_most(value, 0), most); }

void pipit_space_describe(pipit_space *space, pipit_collider_id id, const pipit_traits *traits,
                          pipit_pieces pieces, pipit_terrain *terrain) {
  pipit_collider *const collider = pipit_collider_get(space, id);
  if (!collider) {
    release(&(pipit_collider){.own = pieces, .terrain = terrain});
    return;
  }
  if (pipit_collider_is_hard(collider)) pipit_space_stir(space, collider->reach, false);
  pipit_grid_remove(pipit_grid_of(space, collider), id);
  space->listeners += (uint32_t)traits->listens - collider->traits.listens;
  collider->traits = *traits;
  collider->physical = collider->rigid = false;
  collider->traits.up = pipit_in_range(traits->up) ? pipit_unit(traits->up) : PIPIT_NO_VEC;
  collider->traits.max_slope = limited(traits->max_slope, 1.5);
  collider->traits.step_height = limited(traits->step_height, PIPIT_FARTHEST);
  collider->traits.bounciness = limited(traits->bounciness, PIPIT_FARTHEST);
  free(collider->own.items);
  pipit_terrain_destroy(collider->terrain);
  pipit_pieces_trim(&pieces);
  collider->own = pieces;
  collider->terrain = terrain;

  if (!traits->body)
    drop_body(collider);
  else if (!collider->body)
    collider->body = pipit_allocate(sizeof *collider->body);
  pipit_world_steer(space->world, collider->node, traits->body);
  pipit_collider_refresh(space, id, true);
}

void pipit_space_retile(pipit_space *space, pipit_collider_id id, const pipit_tiles *tiles,
                        pipit_cell cell) {
  const pipit_collider *const collider = pipit_collider_get(space, id);
  if (!collider || !collider->terrain) return;
  const pipit_box before = pipit_terrain_box(collider->terrain);
  const pipit_box area = pipit_terrain_retile(collider->terrain, tiles, cell);
  const pipit_box after = pipit_terrain_box(collider->terrain);
  if (!pipit_same(before.low, after.low) || !pipit_same(before.high, after.high))
    pipit_collider_refresh(space, id, true);
  else if (!pipit_box_is_empty(collider->box))
    pipit_space_stir(space, pipit_matrix_box(&collider->matrix, area), true);
}

/* Places the colliders of the nodes that are awake, or just those that are BORNE by a body. */
static void place_awake(pipit_space *space, double dt, bool borne) {
  const pipit_ranking *const awake = pipit_world_awake(space->world);
  pipit_node parent = 0;
  pipit_frame above = pipit_frame_of(space, parent, dt);
  for (uint32_t i = 0; i < awake->count; i++) {
    const pipit_node node = awake->items[i].id;
    const pipit_collider_id id = pipit_collider_of(space, node);
    if (!id || (borne && !space->colliders.items[id].borne)) continue;
    if (parent != pipit_world_parent(space->world, node))
      above = pipit_frame_of(space, parent = pipit_world_parent(space->world, node), dt);
    const pipit_frame frame = pipit_frame_below(space, &above, node, dt);
    pipit_collider_place(space, id, &frame, false);
  }
}

static void follow_textures(pipit_space *space) {
  if (!space->textures || space->texture_resizes == space->textures->resizes) return;
  space->texture_resizes = space->textures->resizes;
  for (pipit_collider_id id = 1; id < space->colliders.count; id++)
    if (space->colliders.items[id].traits.pictured) pipit_collider_refresh(space, id, false);
}

/* Returns how many it has moved. */
static uint32_t move_bodies(pipit_space *space, double dt, bool solid) {
  pipit_ranking *const bodies = &space->listed;
  bodies->count = 0;
  for (uint32_t i = 0; i < space->changed.count; i++) {
    const pipit_collider *const collider = &space->colliders.items[space->changed.items[i]];
    if (collider->body && !collider->rigid && collider->traits.solid == solid)
      PIPIT_PUSH(*bodies, (pipit_ranked){.id = space->changed.items[i]});
  }
  pipit_sort_by_age(space, bodies);
  for (uint32_t i = 0; i < bodies->count; i++) pipit_body_move(space, bodies->items[i].id, dt);
  return bodies->count;
}

/* One that has travelled stays listed, as what it touched in passing has yet to end. */
static void settle(pipit_space *space) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < space->changed.count; i++) {
    pipit_collider *const collider = &space->colliders.items[space->changed.items[i]];
    pipit_body *const body = collider->body;
    collider->changed =
        !pipit_is_zero(collider->travel) || (body && (body->stirred || body->bends.count));
    if (collider->changed) space->changed.items[kept++] = space->changed.items[i];
    collider->settled = collider->matrix.origin;
    collider->settled_across = collider->matrix.across;
    collider->travel = PIPIT_NO_VEC;
    collider->jumped = false;
    if (body) body->bends.count = body->bumped.count = 0;
  }
  space->changed.count = kept;
}

static const pipit_touches *report(pipit_space *space) {
  pipit_sort(&space->news_order, &space->scratch);
  space->report.count = 0;
  for (uint32_t i = 0; i < space->news_order.count; i++)
    PIPIT_PUSH(space->report, space->news.items[space->news_order.items[i].id]);
  space->news.count = space->news_order.count = 0;
  return &space->report;
}

const pipit_touches *pipit_space_step(pipit_space *space, double dt) {
  space->tick++;
  follow_textures(space);
  place_awake(space, dt, false);

  /* Solid bodies go first, as they may carry or push the others. */
  const uint32_t solids = move_bodies(space, dt, true);
  if (space->rider) space->rider->step(space->rider, dt);
  if (solids + move_bodies(space, dt, false) || space->rider) place_awake(space, dt, true);

  for (uint32_t i = 0; i < space->changed.count; i++)
    pipit_collider_examine(space, space->changed.items[i]);
  settle(space);
  return report(space);
}
