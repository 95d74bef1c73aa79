/* world.c: worlds, for Scheme.  Nodes are numbered within their world. */
#include "bind/world.h"
#include "bind/primitive.h"
#include "bind/runtime.h"

#include <stdlib.h>

typedef struct {
  pipit_world *world;
  /* For each node, its object and then its fields.  This keeps the fields where the world reads
     them, whatever Scheme does. */
  SCM kept;
} bound_world;

static bound_world *to_world(SCM handle) {
  bound_world *const bound = pipit_pool_get(&pipit_runtime_get()->worlds, scm_to_uint32(handle));
  if (!bound) pipit_raise("stale world");
  return bound;
}

static SCM object_of(const bound_world *bound, pipit_node node) {
  return SCM_SIMPLE_VECTOR_REF(bound->kept, (size_t)node * 2);
}

pipit_world *pipit_to_world(SCM handle) { return to_world(handle)->world; }

SCM pipit_from_node(SCM handle, pipit_node node) {
  const bound_world *const bound = to_world(handle);
  return pipit_world_fields(bound->world, node) ? object_of(bound, node) : SCM_BOOL_F;
}

static void keep(bound_world *bound, pipit_node node, SCM object, SCM fields) {
  const size_t at = (size_t)node * 2, length = SCM_SIMPLE_VECTOR_LENGTH(bound->kept);
  if (at >= length) {
    const SCM larger = scm_gc_protect_object(scm_c_make_vector(at * 2, SCM_BOOL_F));
    for (size_t i = 0; i < length; i++)
      SCM_SIMPLE_VECTOR_SET(larger, i, SCM_SIMPLE_VECTOR_REF(bound->kept, i));
    scm_gc_unprotect_object(bound->kept);
    bound->kept = larger;
  }
  SCM_SIMPLE_VECTOR_SET(bound->kept, at, object);
  SCM_SIMPLE_VECTOR_SET(bound->kept, at + 1, fields);
}

static void destroy(bound_world *bound) {
  pipit_world_destroy(bound->world);
  scm_gc_unprotect_object(bound->kept);
  free(bound);
}

PRIMITIVE(make_world, "%make-world", 0, (void), "Return the handle of a new, empty world.") {
  pipit_pool *const worlds = &pipit_runtime_get()->worlds;
  const SCM kept = scm_gc_protect_object(scm_c_make_vector(2, SCM_BOOL_F));
  bound_world *const bound = pipit_allocate(sizeof *bound);
  *bound = (bound_world){pipit_world_create(), kept};
  const uint32_t handle = pipit_pool_add(worlds, bound);
  if (handle) return scm_from_uint32(handle);
  destroy(bound);
  pipit_raise("too many worlds");
}

PRIMITIVE(destroy_world, "%destroy-world!", 1, (SCM handle), "Free the world HANDLE.") {
  destroy(to_world(handle));
  pipit_pool_remove(&pipit_runtime_get()->worlds, scm_to_uint32(handle));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(
    add_node, "%add-node!", 5, (SCM handle, SCM parent, SCM object, SCM fields, SCM hooks),
    "Add OBJECT with the bytevector FIELDS under PARENT, 0 for the root.  Return its number.") {
  bound_world *const bound = to_world(handle);
  const bool layer = scm_c_bytevector_length(fields) == sizeof(pipit_layer_fields);
  void *const memory =
      pipit_to_struct(fields, layer ? sizeof(pipit_layer_fields) : sizeof(pipit_fields));
  pipit_node node = 0;
  pipit_check(
      pipit_world_add(bound->world, scm_to_uint32(parent), memory, scm_to_uint8(hooks), &node));
  if (layer) pipit_world_make_layer(bound->world, node, memory);
  keep(bound, node, object, fields);
  return scm_from_uint32(node);
}

PRIMITIVE(make_layer, "%make-layer!", 3, (SCM handle, SCM node, SCM fields),
          "Give NODE the longer FIELDS of a layer.") {
  bound_world *const bound = to_world(handle);
  const pipit_node id = scm_to_uint32(node);
  pipit_check(pipit_world_make_layer(bound->world, id,
                                     pipit_to_struct(fields, sizeof(pipit_layer_fields))));
  keep(bound, id, object_of(bound, id), fields);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(remove_node, "%remove-node!", 2, (SCM handle, SCM node), "Remove the childless NODE.") {
  bound_world *const bound = to_world(handle);
  pipit_check(pipit_world_remove(bound->world, scm_to_uint32(node)));
  keep(bound, scm_to_uint32(node), SCM_BOOL_F, SCM_BOOL_F);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(set_hooks, "%set-node-hooks!", 3, (SCM handle, SCM node, SCM hooks),
          "Say which HOOKS NODE has.") {
  pipit_check(
      pipit_world_set_hooks(to_world(handle)->world, scm_to_uint32(node), scm_to_uint8(hooks)));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(wake_node, "%wake-node!", 2, (SCM handle, SCM node), "Say that NODE has changed.") {
  pipit_check(pipit_world_wake(to_world(handle)->world, scm_to_uint32(node)));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(awake_count, "%awake-count", 1, (SCM handle), "Return how many nodes are awake.") {
  return scm_from_uint32(pipit_world_awake_count(to_world(handle)->world));
}

PRIMITIVE(updaters_version, "%updaters-version", 1, (SCM handle),
          "Return a number that changes whenever %updaters may have.") {
  uint64_t version = 0;
  pipit_world_updaters(to_world(handle)->world, &version);
  return scm_from_uint64(version);
}

PRIMITIVE(updaters, "%updaters", 2, (SCM handle, SCM spare),
          "Return a vector of the objects with an update hook, parents first, padded with #f.\n"
          "It is the vector SPARE if they fit there.") {
  const bound_world *const bound = to_world(handle);
  uint64_t version = 0;
  const pipit_ranking *const list = pipit_world_updaters(bound->world, &version);
  const SCM vector = scm_c_vector_length(spare) >= list->count
                         ? spare
                         : scm_c_make_vector((size_t)list->count * 3 / 2, SCM_BOOL_F);
  for (size_t i = 0; i < SCM_SIMPLE_VECTOR_LENGTH(vector); i++) {
    if (i >= list->count && scm_is_false(SCM_SIMPLE_VECTOR_REF(vector, i))) break;
    scm_c_vector_set_x(vector, i,
                       i < list->count ? object_of(bound, list->items[i].id) : SCM_BOOL_F);
  }
  return vector;
}

PRIMITIVE(prefetch_updaters, "%prefetch-updaters", 3, (SCM handle, SCM start, SCM count),
          "Have the processor fetch COUNT of the %updaters from START on, all at once.") {
  const bound_world *const bound = to_world(handle);
  const pipit_ranking *const list = pipit_world_listed_updaters(bound->world);
  const size_t first = scm_to_uint32(start), end = first + scm_to_uint32(count);
  for (size_t i = first; i < end && i < list->count; i++) {
    const size_t at = (size_t)list->items[i].id * 2;
    const char *const fields =
        (const char *)SCM_UNPACK_POINTER(SCM_SIMPLE_VECTOR_REF(bound->kept, at + 1));
    __builtin_prefetch(SCM_UNPACK_POINTER(SCM_SIMPLE_VECTOR_REF(bound->kept, at)));
    __builtin_prefetch(fields);
    __builtin_prefetch(fields + 64); /* The contents follow the header. */
  }
  return SCM_UNSPECIFIED;
}

PRIMITIVE(end_tick, "%end-world-tick!", 1, (SCM handle), "Apply one tick of velocity.") {
  const pipit_gfx *const gfx = pipit_runtime_get()->gfx;
  pipit_world_end_tick(to_world(handle)->world, 1.0 / PIPIT_TICKS_PER_SECOND,
                       gfx ? &gfx->textures : NULL);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(amend_tick, "%amend-tick!", 2, (SCM handle, SCM node),
          "Count where NODE is now as where the last tick left it.") {
  pipit_check(pipit_world_amend_tick(to_world(handle)->world, scm_to_uint32(node)));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(begin_draw, "%begin-world-draw!", 1, (SCM handle), "List what the current view shows.") {
  pipit_world_begin_draw(to_world(handle)->world, pipit_runtime_gfx(),
                         (float)pipit_runtime_get()->clock.fraction);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(continue_draw, "%continue-world-draw!", 1, (SCM handle),
          "Draw up to the next object with a draw hook and return it, or #f at the end.") {
  const bound_world *const bound = to_world(handle);
  return object_of(bound, pipit_world_continue_draw(bound->world, pipit_runtime_gfx()));
}

#define OFFSET(name, member)                                                                       \
  { name, offsetof(pipit_fields, member) }

#define LAYER_OFFSET(name, member)                                                                 \
  { name, offsetof(pipit_layer_fields, layer.member) }

PRIMITIVE(layout, "%layout", 1, (SCM name),
          "Return the offset in a node's fields, or the constant, that the symbol NAME names.") {
  static const struct {
    const char *name;
    size_t value;
  } facts[] = {OFFSET("position-x", x),
               OFFSET("position-y", y),
               OFFSET("velocity-x", velocity_x),
               OFFSET("velocity-y", velocity_y),
               OFFSET("rotation", rotation),
               OFFSET("scale-x", scale_x),
               OFFSET("scale-y", scale_y),
               OFFSET("alpha", alpha),
               OFFSET("z-order", z),
               OFFSET("origin-x", origin_x),
               OFFSET("origin-y", origin_y),
               OFFSET("alert", alert),
               OFFSET("halted", halted),
               OFFSET("flags", flags),
               OFFSET("blend", blend),
               OFFSET("texture", texture),
               OFFSET("source", source),
               OFFSET("tint", tint),
               OFFSET("shader", shader),
               LAYER_OFFSET("parallax", parallax),
               LAYER_OFFSET("parallax-origin", origin),
               LAYER_OFFSET("has-origin", has_origin),
               LAYER_OFFSET("clip", clip),
               LAYER_OFFSET("clips", clips),
               LAYER_OFFSET("sorts", sorts),
               {"layer-size", sizeof(pipit_layer_fields)},
               {"bounded", PIPIT_NODE_BOUNDED},
               {"pinned", PIPIT_NODE_PINNED},
               {"picture-hook", PIPIT_HOOK_PICTURE},
               {"size", sizeof(pipit_fields)},
               {"alert-ticks", PIPIT_ALERT_TICKS},
               {"hidden", PIPIT_NODE_HIDDEN},
               {"flip-x", PIPIT_NODE_FLIP_X},
               {"flip-y", PIPIT_NODE_FLIP_Y},
               {"centered", PIPIT_NODE_CENTERED},
               {"teleported", PIPIT_NODE_TELEPORTED},
               {"arrived", PIPIT_NODE_ARRIVED},
               {"update-hook", PIPIT_HOOK_UPDATE},
               {"draw-hook", PIPIT_HOOK_DRAW}};
  const char *const wanted = pipit_to_text(scm_symbol_to_string(name));
  for (size_t i = 0; i < PIPIT_COUNT_OF(facts); i++)
    if (strcmp(facts[i].name, wanted) == 0) return scm_from_size_t(facts[i].value);
  scm_out_of_range("%layout", name);
}
