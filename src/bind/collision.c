/* collision.c: spaces, for Scheme.  Colliders are numbered within their space. */
#include "bind/collision.h"

#include "bind/outlines.h"
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "bind/tiles.h"
#include "bind/world.h"

#include <stdlib.h>

typedef struct {
  pipit_space *space;
  uint32_t world;
  SCM kept; /* By collider, the memory that its terrain reads, whatever Scheme does. */
} bound_space;

static pipit_pool spaces;

static bound_space *to_bound(SCM handle) {
  pipit_runtime_get();
  bound_space *const bound = pipit_pool_get(&spaces, scm_to_uint32(handle));
  if (!bound) pipit_raise("stale space");
  return bound;
}

pipit_space *pipit_to_space(SCM handle) {
  const bound_space *const bound = to_bound(handle);
  const pipit_gfx *const gfx = pipit_runtime_get()->gfx;
  pipit_to_world(scm_from_uint32(bound->world));
  pipit_space_use_textures(bound->space, gfx ? &gfx->textures : NULL);
  return bound->space;
}

static pipit_vec to_vec(SCM x, SCM y) { return (pipit_vec){scm_to_double(x), scm_to_double(y)}; }

/* The caller frees them, so this is the last thing that it converts. */
static pipit_pieces to_pieces(SCM outlines) {
  pipit_outlines rest = pipit_to_outlines(outlines);
  pipit_pieces pieces = {0};
  for (pipit_outline next; pipit_next_outline(&rest, &next);)
    pipit_pieces_add(&pieces, next.kind, next.points, next.count);
  scm_remember_upto_here_1(outlines);
  return pieces;
}

static SCM next(SCM *list) {
  const SCM first = scm_car(*list);
  *list = scm_cdr(*list);
  return first;
}

static pipit_traits to_traits(SCM list) {
  pipit_traits traits;
  traits.layers = scm_to_uint64(next(&list));
  traits.mask = scm_to_uint64(next(&list));
  bool *const flags[] = {&traits.solid, &traits.one_way, &traits.body, &traits.listens,
                         &traits.pictured};
  for (size_t i = 0; i < PIPIT_COUNT_OF(flags); i++) *flags[i] = scm_is_true(next(&list));
  double *const numbers[] = {&traits.up.x, &traits.up.y, &traits.max_slope, &traits.step_height,
                             &traits.bounciness};
  for (size_t i = 0; i < PIPIT_COUNT_OF(numbers); i++) *numbers[i] = scm_to_double(next(&list));
  return traits;
}

static pipit_filter to_filter(SCM mask, SCM except, SCM areas) {
  return (pipit_filter){scm_to_uint64(mask), scm_to_uint32(except), scm_is_true(areas)};
}

static SCM from_hit(const pipit_space *space, const pipit_hit *hit) {
  if (!hit) return SCM_BOOL_F;
  const SCM cell = hit->cell.value
                       ? scm_list_2(scm_from_int32(hit->cell.column), scm_from_int32(hit->cell.row))
                       : SCM_BOOL_F;
  return scm_list_n(scm_from_uint32(pipit_space_hit_collider(space, hit)),
                    scm_from_double(hit->impact.fraction), scm_from_double(hit->point.x + 0.0),
                    scm_from_double(hit->point.y + 0.0),
                    scm_from_double(hit->impact.normal.x + 0.0),
                    scm_from_double(hit->impact.normal.y + 0.0), cell, SCM_UNDEFINED);
}

static SCM from_ids(const pipit_ranking *ids) {
  SCM list = SCM_EOL;
  for (uint32_t i = ids->count; i-- > 0;) list = scm_cons(scm_from_uint32(ids->items[i].id), list);
  return list;
}

static void keep_tiles(SCM handle, SCM id, SCM layer) {
  scm_hashv_set_x(to_bound(handle)->kept, id,
                  scm_cons(scm_car(layer), scm_vector_to_list(scm_cdr(layer))));
}

static SCM riders_key(SCM id) { return scm_is_true(id) ? scm_lognot(id) : id; }

void pipit_keep_for_rider(SCM handle, SCM id, SCM object) {
  scm_hashv_set_x(to_bound(handle)->kept, riders_key(id), object);
}

static void destroy(bound_space *bound) {
  pipit_space_destroy(bound->space);
  scm_gc_unprotect_object(bound->kept);
  free(bound);
}

PRIMITIVE(make_space, "%make-space", 1, (SCM world), "Return the handle of a space for WORLD.") {
  pipit_world *const nodes = pipit_to_world(world);
  const SCM kept = scm_gc_protect_object(scm_c_make_hash_table(7));
  bound_space *const bound = pipit_allocate(sizeof *bound);
  *bound = (bound_space){pipit_space_create(nodes), scm_to_uint32(world), kept};
  const uint32_t handle = pipit_pool_add(&spaces, bound);
  if (handle) return scm_from_uint32(handle);
  destroy(bound);
  pipit_raise("too many spaces");
}

PRIMITIVE(destroy_space, "%destroy-space!", 1, (SCM handle), "Free the space HANDLE.") {
  destroy(to_bound(handle));
  pipit_pool_remove(&spaces, scm_to_uint32(handle));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(add_collider, "%add-collider!", 1, (SCM handle), "Return a new collider's number.") {
  return scm_from_uint32(pipit_space_add(pipit_to_space(handle)));
}

PRIMITIVE(remove_collider, "%remove-collider!", 2, (SCM handle, SCM id), "Remove a collider.") {
  pipit_space_remove(pipit_to_space(handle), scm_to_uint32(id));
  scm_hashv_remove_x(to_bound(handle)->kept, id);
  scm_hashv_remove_x(to_bound(handle)->kept, riders_key(id));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(link_collider, "%link-collider!", 3, (SCM handle, SCM id, SCM node),
          "Have a collider follow NODE, or with 0, be nowhere.") {
  pipit_space_link(pipit_to_space(handle), scm_to_uint32(id), scm_to_uint32(node));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(describe_collider, "%describe-collider!", 4, (SCM handle, SCM id, SCM list, SCM outlines),
          "Give a collider OUTLINES, and the members of a pipit_traits in LIST.") {
  pipit_space *const space = pipit_to_space(handle);
  const pipit_collider_id collider = scm_to_uint32(id);
  const pipit_traits traits = to_traits(list);
  pipit_space_describe(space, collider, &traits, to_pieces(outlines), NULL);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(describe_terrain, "%describe-terrain!", 6,
          (SCM handle, SCM id, SCM list, SCM layer, SCM whole, SCM rules),
          "Give a collider the traits in LIST and the tiles of LAYER, which may all be WHOLE.\n"
          "RULES is a u32vector of pipit_tile_rules.") {
  pipit_space *const space = pipit_to_space(handle);
  const pipit_collider_id collider = scm_to_uint32(id);
  const pipit_traits traits = to_traits(list);
  const pipit_tiles tiles = pipit_to_tiles(layer);
  const size_t count = scm_c_bytevector_length(rules) / sizeof(pipit_tile_rule);
  const pipit_tile_rule *const items = pipit_to_struct(rules, count * sizeof *items);
  keep_tiles(handle, id, layer);
  pipit_space_describe(space, collider, &traits, (pipit_pieces){0},
                       pipit_terrain_create(&tiles, scm_is_true(whole), items, (uint32_t)count));
  scm_remember_upto_here_1(rules);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(retile, "%retile-collider!", 5, (SCM handle, SCM id, SCM layer, SCM column, SCM row),
          "Give a collider the tiles of LAYER, in which a cell has been set.") {
  pipit_space *const space = pipit_to_space(handle);
  const pipit_collider_id collider = scm_to_uint32(id);
  const pipit_tiles tiles = pipit_to_tiles(layer);
  const pipit_cell cell = {(int32_t)scm_to_signed_integer(column, -PIPIT_MAX_CELL, PIPIT_MAX_CELL),
                           (int32_t)scm_to_signed_integer(row, -PIPIT_MAX_CELL, PIPIT_MAX_CELL), 0};
  keep_tiles(handle, id, layer);
  pipit_space_retile(space, collider, &tiles, cell);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(step_space, "%step-space!", 1, (SCM handle),
          "Move the bodies for a tick.  List (BEGAN? SUBJECT . OTHER) for each change of touch.") {
  const pipit_touches *const touches =
      pipit_space_step(pipit_to_space(handle), 1.0 / PIPIT_TICKS_PER_SECOND);
  SCM list = SCM_EOL;
  for (uint32_t i = touches->count; i-- > 0;) {
    const pipit_touch touch = touches->items[i];
    list = scm_cons(scm_cons2(scm_from_bool(touch.began), scm_from_uint32(touch.subject),
                              scm_from_uint32(touch.other)),
                    list);
  }
  return list;
}

PRIMITIVE(remember_space, "%remember-space!", 2, (SCM handle, SCM bytes),
          "Write what a space carries between steps to BYTES, if it fits.  Return its size.") {
  const size_t room = scm_c_bytevector_length(bytes);
  return scm_from_size_t(pipit_space_remember(pipit_to_space(handle),
                                              room ? pipit_to_struct(bytes, room) : NULL, room));
}

PRIMITIVE(recall_space, "%recall-space!", 2, (SCM handle, SCM bytes),
          "Have a new space, with the same colliders, go on from what is remembered in BYTES.") {
  const size_t size = scm_c_bytevector_length(bytes);
  if (size) pipit_space_recall(pipit_to_space(handle), pipit_to_struct(bytes, size), size);
  return SCM_UNSPECIFIED;
}

static const pipit_hit *side_hit(SCM handle, SCM id, SCM side, SCM ticks) {
  return pipit_space_side(pipit_to_space(handle), scm_to_uint32(id),
                          (pipit_side)scm_to_unsigned_integer(side, 0, PIPIT_SIDES - 1),
                          scm_to_uint32(ticks));
}

PRIMITIVE(body_side, "%body-side", 4, (SCM handle, SCM id, SCM side, SCM ticks),
          "Return the hit that a body has had on a SIDE within TICKS, as %cast does.") {
  return from_hit(pipit_to_space(handle), side_hit(handle, id, side, ticks));
}

PRIMITIVE(body_has_side, "%body-side?", 4, (SCM handle, SCM id, SCM side, SCM ticks),
          "Return true if %body-side would give a hit.") {
  return scm_from_bool(side_hit(handle, id, side, ticks) != NULL);
}

PRIMITIVE(body_crushed, "%body-crushed?", 2, (SCM handle, SCM id),
          "Return true if a body is caught in a solid.") {
  return scm_from_bool(pipit_space_crushed(pipit_to_space(handle), scm_to_uint32(id)));
}

PRIMITIVE(drop_body, "%drop-body!", 2, (SCM handle, SCM id),
          "Have a body drop through its floor, and return true, if that is one-way.") {
  return scm_from_bool(pipit_space_drop(pipit_to_space(handle), scm_to_uint32(id)));
}

PRIMITIVE(cast, "%cast", 7,
          (SCM handle, SCM outlines, SCM x, SCM y, SCM mask, SCM except, SCM areas),
          "Move OUTLINES by X and Y.  Return (ID FRACTION X Y NORMAL-X NORMAL-Y CELL), or #f.") {
  pipit_space *const space = pipit_to_space(handle);
  const pipit_vec motion = to_vec(x, y);
  const pipit_filter filter = to_filter(mask, except, areas);
  const pipit_pieces pieces = to_pieces(outlines);
  pipit_hit hit;
  const bool found = pipit_space_cast(space, &pieces, motion, filter, &hit);
  free(pieces.items);
  return from_hit(space, found ? &hit : NULL);
}

PRIMITIVE(overlapping, "%overlapping", 5,
          (SCM handle, SCM outlines, SCM mask, SCM except, SCM areas),
          "List the colliders that overlap OUTLINES, oldest first.") {
  pipit_space *const space = pipit_to_space(handle);
  const pipit_filter filter = to_filter(mask, except, areas);
  const pipit_pieces pieces = to_pieces(outlines);
  const pipit_ranking *const found = pipit_space_overlapping(space, &pieces, filter);
  free(pieces.items);
  return from_ids(found);
}

PRIMITIVE(touching, "%touching", 2, (SCM handle, SCM id),
          "List the colliders that one notices and touches, oldest first.") {
  return from_ids(pipit_space_touching(pipit_to_space(handle), scm_to_uint32(id)));
}

PRIMITIVE(draw_space, "%draw-space!", 1, (SCM handle), "Outline the colliders that are in view.") {
  pipit_space_draw(pipit_to_space(handle), pipit_runtime_gfx());
  return SCM_UNSPECIFIED;
}

PRIMITIVE(effort, "%space-effort", 1, (SCM handle),
          "Return how many colliders a space has placed and found, and pieces it has compared.") {
  const pipit_effort counts = pipit_space_effort(pipit_to_space(handle));
  return scm_list_3(scm_from_uint64(counts.placings), scm_from_uint64(counts.candidates),
                    scm_from_uint64(counts.tests));
}
