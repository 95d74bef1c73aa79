/* place.c: keeps colliders where their nodes are, and filed in the broad phase. */
#include "collision/collider.h"

static pipit_matrix matrix_of(const pipit_fields *fields, const pipit_look *look) {
  const bool turned = look->rotation != 0;
  const double cosine = turned ? cos(look->rotation) : 1;
  const double sine = turned ? sin(look->rotation) : 0;
  return (pipit_matrix){{cosine * look->scale_x, sine * look->scale_x},
                        {-sine * look->scale_y, cosine * look->scale_y},
                        {fields->x, fields->y}};
}

static const pipit_body *body_of(const pipit_space *space, pipit_node node) {
  return space->colliders.items[pipit_collider_of(space, node)].body;
}

/* NODE's frame in its parent's. */
static pipit_frame own_frame(const pipit_space *space, pipit_node node, const pipit_fields *fields,
                             double dt) {
  pipit_frame frame = {matrix_of(fields, pipit_world_look(space->world, node)),
                       .jumped = fields->flags & PIPIT_NODE_TELEPORTED};
  if (!body_of(space, node) && !fields->halted && dt > 0) {
    frame.drift = (pipit_vec){fields->velocity_x * dt, fields->velocity_y * dt};
    frame.matrix.origin = pipit_add(frame.matrix.origin, frame.drift);
  }
  return frame;
}

static pipit_frame compose(const pipit_frame *outer, const pipit_frame *inner) {
  return (pipit_frame){pipit_matrix_multiply(&outer->matrix, &inner->matrix),
                       pipit_add(outer->drift, pipit_matrix_turn(&outer->matrix, inner->drift)),
                       outer->jumped || inner->jumped, outer->borne || inner->borne};
}

/* How far BODY has moved itself in this tick, in the world. */
static pipit_vec stride_of(const pipit_body *body) {
  return body && body->bends.count ? body->bends.items[body->bends.count - 1] : PIPIT_NO_VEC;
}

pipit_frame pipit_frame_below(const pipit_space *space, const pipit_frame *above, pipit_node node,
                              double dt) {
  const pipit_fields *const fields = pipit_world_fields(space->world, node);
  pipit_frame frame = own_frame(space, node, fields, dt);
  if (!(fields->flags & PIPIT_NODE_PINNED)) frame = compose(above, &frame);
  frame.drift = pipit_add(frame.drift, stride_of(body_of(space, node)));
  return frame;
}

pipit_frame pipit_frame_of(const pipit_space *space, pipit_node node, double dt) {
  pipit_frame frame = {.matrix = PIPIT_UNIT_MATRIX};
  pipit_vec strides = PIPIT_NO_VEC;
  for (const pipit_fields *fields = NULL; (fields = pipit_world_fields(space->world, node));
       node = pipit_world_parent(space->world, node)) {
    const pipit_frame outer = own_frame(space, node, fields, dt);
    frame = compose(&outer, &frame);
    frame.borne |= body_of(space, node) != NULL;
    strides = pipit_add(strides, stride_of(body_of(space, node)));
    if (fields->flags & PIPIT_NODE_PINNED) break;
  }
  frame.drift = pipit_add(frame.drift, strides);
  return frame;
}

void pipit_collider_mark(pipit_space *space, pipit_collider_id id) {
  pipit_collider *const collider = &space->colliders.items[id];
  if (!collider->changed) PIPIT_PUSH(space->changed, id);
  collider->changed = true;
}

void pipit_space_stir(pipit_space *space, pipit_box area, bool all) {
  pipit_space_near(space, area, true, &space->found);
  for (uint32_t i = 0; i < space->found.count; i++) {
    pipit_body *const body = space->colliders.items[space->found.items[i].id].body;
    if (body) body->stirred = true;
    if (body || all) pipit_collider_mark(space, space->found.items[i].id);
  }
}

/* Returns true if the picture has changed. */
static bool follow_picture(const pipit_space *space, pipit_collider *collider,
                           const pipit_fields *fields) {
  const pipit_texture_data *const texture =
      collider->traits.pictured && space->textures
          ? pipit_texture_get(space->textures, fields->texture)
          : NULL;
  pipit_rect rect = {0};
  if (texture) {
    pipit_sprite sprite =
        pipit_sprite_of(fields->flags, pipit_world_look(space->world, collider->node));
    sprite.flip_x = sprite.flip_y = false;
    rect = pipit_sprite_rect(&sprite, texture->size, &(pipit_rect){0});
  }
  const pipit_rect was = collider->picture_rect;
  if (rect.x == was.x && rect.y == was.y && rect.width == was.width && rect.height == was.height)
    return false;
  collider->picture_rect = rect;
  collider->picture.count = 0;
  if (texture) pipit_pieces_add_box(&collider->picture, pipit_box_of_rect(rect));
  pipit_pieces_trim(&collider->picture);
  return true;
}

static void place_shape(pipit_collider *collider, bool present) {
  const pipit_pieces *const own = collider->picture.count ? &collider->picture : &collider->own;
  collider->pieces.count = 0;
  collider->box = PIPIT_NO_BOX;
  if (!present || !pipit_matrix_is_sound(&collider->matrix)) return;
  if (collider->terrain) {
    const pipit_box box = pipit_terrain_box(collider->terrain);
    if (!pipit_box_is_empty(box)) collider->box = pipit_matrix_box(&collider->matrix, box);
    return;
  }
  PIPIT_RESERVE(collider->pieces, own->count);
  collider->pieces.count = own->count;
  pipit_pieces_trim(&collider->pieces);
  for (uint32_t i = 0; i < own->count; i++)
    pipit_convex_place(&own->items[i], &collider->matrix, &collider->pieces.items[i]);
  collider->box = pipit_pieces_box(&collider->pieces);
}

static pipit_box reach_of(const pipit_collider *collider) {
  if (pipit_box_is_empty(collider->box)) return PIPIT_NO_BOX;
  const pipit_box start = pipit_box_moved(collider->box, pipit_times(collider->travel, -1));
  pipit_box reach = pipit_box_join(start, collider->box);
  for (uint32_t i = 0; collider->body && i < collider->body->bends.count; i++)
    reach = pipit_box_join(reach, pipit_box_moved(start, collider->body->bends.items[i]));
  return pipit_box_grown(reach, collider->rigid ? PIPIT_GRAZE : PIPIT_REACH);
}

/* A solid must push what is in its way however it is moved, by a tween for one.  Anything else
   that is put somewhere touches nothing on the way. */
static pipit_vec travel_of(const pipit_collider *collider, const pipit_frame *frame) {
  const pipit_vec travel = collider->traits.solid && !collider->body && !collider->jumped
                               ? pipit_sub(frame->matrix.origin, collider->settled)
                               : frame->drift;
  return fabs(travel.x) + fabs(travel.y) <= 4 * PIPIT_FARTHEST ? travel : PIPIT_NO_VEC;
}

void pipit_collider_place(pipit_space *space, pipit_collider_id id, const pipit_frame *frame,
                          bool forced) {
  pipit_collider *const collider = &space->colliders.items[id];
  const pipit_fields *const fields = pipit_world_fields(space->world, collider->node);
  const bool halted = !fields || fields->halted;
  const bool reshaped = (fields && follow_picture(space, collider, fields)) || forced;
  const bool moved = !pipit_matrix_same(&frame->matrix, &collider->matrix);
  if (halted != collider->halted ||
      (collider->body && !halted && (fields->velocity_x != 0 || fields->velocity_y != 0)))
    pipit_collider_mark(space, id);
  collider->halted = halted;
  collider->borne = frame->borne;
  collider->jumped |= frame->jumped && moved;
  const pipit_vec travel = travel_of(collider, frame);
  if (!reshaped && !moved && pipit_same(travel, collider->travel) &&
      !(collider->body && collider->body->bends.count))
    return;

  space->effort.placings++;
  pipit_collider_mark(space, id);
  pipit_grid *const grid = pipit_grid_of(space, collider);
  pipit_grid_remove(grid, id);
  if (pipit_collider_is_hard(collider)) pipit_space_stir(space, collider->reach, false);
  collider->matrix = frame->matrix;
  collider->travel = travel;
  place_shape(collider, fields != NULL);
  collider->reach = reach_of(collider);
  if (pipit_collider_is_hard(collider)) pipit_space_stir(space, collider->reach, false);
  if (!pipit_box_is_empty(collider->reach))
    pipit_grid_insert(grid, id, pipit_box_bounds(collider->reach));
}

void pipit_collider_refresh(pipit_space *space, pipit_collider_id id, bool forced) {
  pipit_collider *const collider = &space->colliders.items[id];
  const pipit_node node = collider->node;
  pipit_frame frame = {.matrix = collider->matrix};
  if (pipit_world_fields(space->world, node)) {
    const pipit_frame above = pipit_frame_of(space, pipit_world_parent(space->world, node), 0);
    frame = pipit_frame_below(space, &above, node, 0);
  }
  collider->jumped |= pipit_box_is_empty(collider->box); /* It comes from nowhere. */
  pipit_collider_place(space, id, &frame, forced);
}
