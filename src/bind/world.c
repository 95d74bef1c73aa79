/* world.c: worlds, for Scheme.  Nodes are numbered within their world. */
#include "bind/world.h"
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "bind/text.h"

#include <stdlib.h>

/* A caption is a vector of these, which a label keeps up to date or spoils with a #f. */
enum { STRING, COLORS, STYLE, FONTS, CAPTION_LENGTH };

/* Labels of this class and these fonts, which Scheme has found need nothing else done. */
typedef struct {
  SCM class, fonts;
} label_kind;

#define MOST_LABEL_KINDS 16

/* Its vectors keep memory where the world reads it, whatever Scheme does. */
typedef struct {
  pipit_world *world;
  SCM objects, looks, captions;       /* By node. */
  SCM blocks;                         /* Bytevectors. */
  label_kind kinds[MOST_LABEL_KINDS]; /* Of this drawing walk. */
  uint32_t kind_count;
} bound_world;

static bound_world *to_world(SCM handle) {
  bound_world *const bound = pipit_pool_get(&pipit_runtime_get()->worlds, scm_to_uint32(handle));
  if (!bound) pipit_raise("stale world");
  return bound;
}

static SCM object_of(const bound_world *bound, pipit_node node) {
  return SCM_SIMPLE_VECTOR_REF(bound->objects, node);
}

pipit_world *pipit_to_world(SCM handle) { return to_world(handle)->world; }

static SCM new_store(size_t length) {
  return scm_gc_protect_object(scm_c_make_vector(length, SCM_BOOL_F));
}

static void keep(SCM *store, size_t at, SCM value) {
  const size_t length = SCM_SIMPLE_VECTOR_LENGTH(*store);
  if (at >= length) {
    const SCM larger = new_store(at * 2);
    for (size_t i = 0; i < length; i++)
      SCM_SIMPLE_VECTOR_SET(larger, i, SCM_SIMPLE_VECTOR_REF(*store, i));
    scm_gc_unprotect_object(*store);
    *store = larger;
  }
  SCM_SIMPLE_VECTOR_SET(*store, at, value);
}

/* A large object of the collector's starts on a page, and so no fields straddle a cache line. */
static SCM block_of(bound_world *bound, pipit_node node) {
  const size_t at = node / PIPIT_BLOCK_NODES, size = PIPIT_BLOCK_NODES * sizeof(pipit_fields);
  if (at >= SCM_SIMPLE_VECTOR_LENGTH(bound->blocks) ||
      scm_is_false(SCM_SIMPLE_VECTOR_REF(bound->blocks, at))) {
    const SCM memory = scm_from_pointer(scm_gc_malloc_pointerless(size, "fields"), NULL);
    keep(&bound->blocks, at,
         scm_pointer_to_bytevector(memory, scm_from_size_t(size), SCM_UNDEFINED, SCM_UNDEFINED));
  }
  return SCM_SIMPLE_VECTOR_REF(bound->blocks, at);
}

static void let_go(SCM store, size_t at) {
  if (at < SCM_SIMPLE_VECTOR_LENGTH(store)) SCM_SIMPLE_VECTOR_SET(store, at, SCM_BOOL_F);
}

static void destroy(bound_world *bound) {
  pipit_world_destroy(bound->world);
  scm_gc_unprotect_object(bound->objects);
  scm_gc_unprotect_object(bound->looks);
  scm_gc_unprotect_object(bound->captions);
  scm_gc_unprotect_object(bound->blocks);
  free(bound);
}

PRIMITIVE(make_world, "%make-world", 0, (void), "Return the handle of a new, empty world.") {
  pipit_pool *const worlds = &pipit_runtime_get()->worlds;
  bound_world *const bound = pipit_allocate(sizeof *bound);
  *bound = (bound_world){pipit_world_create(), new_store(1), new_store(1), new_store(1),
                         .blocks = new_store(1)};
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

PRIMITIVE(add_node, "%add-node!", 6,
          (SCM handle, SCM parent, SCM object, SCM block, SCM offset, SCM hooks),
          "Add OBJECT under PARENT, 0 for the root, and copy its fields from OFFSET in BLOCK to\n"
          "its %fields-block.  Return its number.") {
  bound_world *const bound = to_world(handle);
  const size_t skipped = scm_to_uint32(offset);
  if (scm_c_bytevector_length(block) < skipped + sizeof(pipit_fields))
    pipit_raise("no fields are at that offset");
  pipit_node node = pipit_world_next_node(bound->world);
  pipit_fields *const place =
      (pipit_fields *)(void *)SCM_BYTEVECTOR_CONTENTS(block_of(bound, node)) +
      node % PIPIT_BLOCK_NODES;
  memmove(place, SCM_BYTEVECTOR_CONTENTS(block) + skipped, sizeof *place);
  pipit_check(
      pipit_world_add(bound->world, scm_to_uint32(parent), place, scm_to_uint8(hooks), &node));
  keep(&bound->objects, node, object);
  return scm_from_uint32(node);
}

PRIMITIVE(fields_block, "%fields-block", 2, (SCM handle, SCM node),
          "Return the bytevector that holds the fields of NODE and its neighbours.") {
  return block_of(to_world(handle), (pipit_node)scm_to_unsigned_integer(node, 1, PIPIT_MAX_NODES));
}

PRIMITIVE(set_look, "%set-look!", 3, (SCM handle, SCM node, SCM look),
          "Give NODE the bytevector LOOK, which is longer for a layer.") {
  bound_world *const bound = to_world(handle);
  const pipit_node id = scm_to_uint32(node);
  const bool layer = scm_c_bytevector_length(look) == sizeof(pipit_layer_look);
  pipit_check(pipit_world_set_look(
      bound->world, id,
      pipit_to_struct(look, layer ? sizeof(pipit_layer_look) : sizeof(pipit_look)), layer));
  keep(&bound->looks, id, look);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(remove_node, "%remove-node!", 2, (SCM handle, SCM node),
          "Remove the childless NODE, and return a copy of its fields.") {
  bound_world *const bound = to_world(handle);
  const pipit_node id = scm_to_uint32(node);
  const SCM copy = scm_c_make_bytevector(sizeof(pipit_fields));
  const pipit_fields *const fields = pipit_world_fields(bound->world, id);
  pipit_check(pipit_world_remove(bound->world, id));
  memcpy(SCM_BYTEVECTOR_CONTENTS(copy), fields, sizeof *fields);
  let_go(bound->objects, id);
  let_go(bound->looks, id);
  let_go(bound->captions, id);
  return copy;
}

PRIMITIVE(plain_look, "%plain-look", 0, (void), "Return a copy of the default look.") {
  const SCM copy = scm_c_make_bytevector(sizeof pipit_plain_look);
  memcpy(SCM_BYTEVECTOR_CONTENTS(copy), &pipit_plain_look, sizeof pipit_plain_look);
  return copy;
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
    const SCM object = object_of(bound, list->items[i].id);
    if (!SCM_HEAP_OBJECT_P(object)) continue;
    const char *const words = (char *)SCM_UNPACK_POINTER(object);
    __builtin_prefetch(words);
    __builtin_prefetch(words + 32); /* As far as the slots that an update reads. */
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
  bound_world *const bound = to_world(handle);
  bound->kind_count = 0;
  pipit_world_begin_draw(bound->world, pipit_runtime_gfx(),
                         (float)pipit_runtime_get()->clock.fraction);
  return SCM_UNSPECIFIED;
}

static label_kind kind_of(const bound_world *bound, pipit_node node, SCM caption) {
  const SCM object = object_of(bound, node);
  return (label_kind){SCM_STRUCTP(object) ? SCM_STRUCT_VTABLE(object) : SCM_BOOL_F,
                      SCM_SIMPLE_VECTOR_REF(caption, FONTS)};
}

static bool is_known(const bound_world *bound, label_kind kind) {
  for (const label_kind *each = bound->kinds; each < bound->kinds + bound->kind_count; each++)
    if (scm_is_eq(each->class, kind.class) && scm_is_eq(each->fonts, kind.fonts)) return true;
  return false;
}

static pipit_status draw_caption(pipit_runtime *runtime, const pipit_world *world, pipit_node node,
                                 SCM caption) {
  const pipit_sprite sprite =
      pipit_sprite_of(pipit_world_fields(world, node)->flags, pipit_world_look(world, node));
  return pipit_draw_string(runtime, SCM_SIMPLE_VECTOR_REF(caption, STRING),
                           SCM_SIMPLE_VECTOR_REF(caption, COLORS),
                           SCM_SIMPLE_VECTOR_REF(caption, STYLE),
                           (pipit_point){-sprite.origin.x, -sprite.origin.y}, sprite.centered);
}

PRIMITIVE(draw_label, "%draw-label!", 4, (SCM handle, SCM node, SCM caption, SCM that_is_all),
          "Draw NODE's CAPTION.  If THAT-IS-ALL that NODE's class draws, the world draws it from\n"
          "now on, in each walk once this has been called for a label of that class and fonts.") {
  bound_world *const bound = to_world(handle);
  const pipit_node id = scm_to_uint32(node);
  if (!pipit_world_fields(bound->world, id)) pipit_raise("no such node");
  if (!SCM_I_IS_VECTOR(caption) || SCM_SIMPLE_VECTOR_LENGTH(caption) != CAPTION_LENGTH)
    pipit_raise("expected a caption");
  pipit_runtime_gfx();
  pipit_check(draw_caption(pipit_runtime_get(), bound->world, id, caption));
  if (scm_is_false(that_is_all)) return SCM_UNSPECIFIED;
  keep(&bound->captions, id, caption);
  const label_kind kind = kind_of(bound, id, caption);
  if (bound->kind_count < MOST_LABEL_KINDS && !is_known(bound, kind))
    bound->kinds[bound->kind_count++] = kind;
  return SCM_UNSPECIFIED;
}

/* Whatever is wrong with a label is left for Scheme to mend or report. */
static bool draw_unaided(pipit_runtime *runtime, const bound_world *bound, pipit_node node) {
  if (node >= SCM_SIMPLE_VECTOR_LENGTH(bound->captions)) return false;
  const SCM caption = SCM_SIMPLE_VECTOR_REF(bound->captions, node);
  if (scm_is_true(caption) && is_known(bound, kind_of(bound, node, caption)) &&
      draw_caption(runtime, bound->world, node, caption) == PIPIT_OK)
    return true;
  let_go(bound->captions, node);
  return false;
}

PRIMITIVE(continue_draw, "%continue-world-draw!", 1, (SCM handle),
          "Draw up to the next object with a draw hook and return it, or #f at the end.") {
  const bound_world *const bound = to_world(handle);
  pipit_gfx *const gfx = pipit_runtime_gfx();
  pipit_runtime *const runtime = pipit_runtime_get();
  for (;;) {
    const pipit_node node = pipit_world_continue_draw(bound->world, gfx);
    if (!draw_unaided(runtime, bound, node)) return object_of(bound, node);
  }
}
