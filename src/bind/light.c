/* light.c: lighting a view, for Scheme.  A node is given by its world and its number. */
#include "bind/outlines.h"
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "bind/tiles.h"
#include "bind/world.h"

#include <stdlib.h>

static pipit_illumination *illumination(void) { return &pipit_runtime_get()->illumination; }

static bool find_pen(SCM world, SCM node, pipit_pen *out) {
  return pipit_world_pen(pipit_to_world(world), pipit_runtime_gfx(), scm_to_uint32(node),
                         (float)pipit_runtime_get()->clock.fraction, out);
}

typedef struct {
  pipit_pen pen;
  pipit_occlusion occlusion;
  pipit_bounds shaded; /* In the node's coordinates. */
} stance;

/* Returns false if NODE casts no shadow that shows.  It is as visible and as opaque as MODEL. */
static bool find_stance(SCM world, SCM node, SCM model, SCM depth, stance *out) {
  *out = (stance){.occlusion.depth = pipit_to_float(depth)};
  if (!find_pen(world, model, &out->pen)) return false;
  out->occlusion.opacity = pipit_saturate(out->pen.color.alpha);
  if (!scm_is_eq(node, model)) find_pen(world, node, &out->pen);
  return pipit_illumination_shaded(illumination(), out->pen.transform, &out->shaded);
}

static void finish_caster(const stance *where, bool hollow) {
  pipit_casters_finish(&illumination()->casters,
                       pipit_affine_multiply(illumination()->to_texels, where->pen.transform),
                       where->occlusion, hollow);
}

static void add_outline(const stance *where, uint32_t kind, const pipit_point *points,
                        uint32_t count) {
  pipit_bounds bounds = PIPIT_NO_BOUNDS;
  for (uint32_t i = 0; i < count; i++) bounds = pipit_bounds_with(bounds, points[i]);
  if (pipit_bounds_overlap(bounds, where->shaded))
    pipit_casters_outline(&illumination()->casters, kind, points, count);
}

static void add_outlines(const stance *where, pipit_outlines rest) {
  pipit_point few[64];
  for (pipit_outline next; pipit_next_outline(&rest, &next);) {
    pipit_point *const points =
        next.count <= PIPIT_COUNT_OF(few) ? few : pipit_allocate(next.count * sizeof *points);
    for (uint32_t i = 0; i < next.count; i++)
      points[i] = (pipit_point){(float)next.points[i].x, (float)next.points[i].y};
    add_outline(where, next.kind, points, next.count);
    if (points != few) free(points);
  }
}

/* Returns false if NODE shows no image. */
static bool add_picture(const stance *where, const pipit_world *world, pipit_node node) {
  const pipit_fields *const fields = pipit_world_fields(world, node);
  const pipit_texture_data *const texture =
      fields ? pipit_texture_get(&pipit_runtime_gfx()->textures, fields->texture) : NULL;
  if (!texture) return false;
  const pipit_sprite sprite = pipit_sprite_of(fields->flags, pipit_world_look(world, node));
  const pipit_rect box = pipit_sprite_rect(&sprite, texture->size, &(pipit_rect){0});
  const float right = box.x + box.width, bottom = box.y + box.height;
  add_outline(where, PIPIT_TILE_RECTANGLE,
              (pipit_point[]){{box.x, box.y}, {right, box.y}, {right, bottom}, {box.x, bottom}}, 4);
  return true;
}

PRIMITIVE(begin_lighting, "%begin-lighting!", 0, (void),
          "Start to list the current view's light.") {
  pipit_illumination_begin(illumination(), pipit_runtime_gfx());
  return SCM_UNSPECIFIED;
}

PRIMITIVE(add_light, "%add-light!", 3, (SCM world, SCM node, SCM recipe),
          "List a light at NODE.  RECIPE is a pipit_lamp.") {
  pipit_lamp lamp;
  pipit_pen pen;
  memcpy(&lamp, pipit_to_bytes(recipe, sizeof lamp), sizeof lamp);
  if (find_pen(world, node, &pen)) pipit_illumination_add(illumination(), &pen, lamp);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(
    cast_outlines, "%cast-outlines!", 6,
    (SCM world, SCM node, SCM model, SCM depth, SCM outlines, SCM pictured),
    "After the lights, list NODE's OUTLINES, or if PICTURED the box of any image that it has.\n"
    "Light gets DEPTH into them, and they are as opaque as the node MODEL.") {
  const pipit_outlines given = pipit_to_outlines(outlines);
  stance where;
  if (!find_stance(world, node, model, depth, &where)) return SCM_UNSPECIFIED;
  if (scm_is_false(pictured) || !add_picture(&where, pipit_to_world(world), scm_to_uint32(node)))
    add_outlines(&where, given);
  finish_caster(&where, true);
  scm_remember_upto_here_1(outlines);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(cast_tiles, "%cast-tiles!", 7,
          (SCM world, SCM node, SCM model, SCM depth, SCM layer, SCM listed, SCM others),
          "Like %cast-outlines!, for the tiles of LAYER whose ids are in the sorted u32vector\n"
          "LISTED, or for the OTHERS.") {
  const pipit_tiles tiles = pipit_to_tiles(layer);
  const size_t count = scm_c_bytevector_length(listed) / sizeof(uint32_t);
  const pipit_tile_choice choice = {
      {pipit_to_struct(listed, count * sizeof(uint32_t)), (uint32_t)count}, scm_is_true(others)};
  stance where;
  if (!find_stance(world, node, model, depth, &where)) return SCM_UNSPECIFIED;
  pipit_casters_tiles(&illumination()->casters, &tiles, choice, where.shaded);
  finish_caster(&where, false);
  scm_remember_upto_here_2(layer, listed);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(shine, "%shine!", 2, (SCM embossed, SCM backdrop),
          "Draw in the listed light from now on, with normal maps if EMBOSSED.\n"
          "Begin by filling the view with the colour BACKDROP.") {
  const pipit_color color = pipit_to_color(backdrop);
  pipit_gfx *const gfx = pipit_runtime_gfx();
  pipit_check(pipit_illumination_shine(illumination(), gfx, scm_is_true(embossed)));
  const pipit_pen pen = *pipit_gfx_pen(gfx);
  pipit_gfx_reset_pen(gfx, (pipit_pen){PIPIT_IDENTITY, PIPIT_WHITE, PIPIT_BLEND_ALPHA});
  if (color.alpha > 0) pipit_gfx_fill_rect(gfx, gfx->view_area, color);
  pipit_gfx_reset_pen(gfx, pen);
  return SCM_UNSPECIFIED;
}

PRIMITIVE(end_lighting, "%end-lighting!", 0, (void), "Draw unlit from now on.") {
  pipit_illumination_end(pipit_runtime_gfx());
  return SCM_UNSPECIFIED;
}

PRIMITIVE(set_unlit, "%set-unlit!", 3, (SCM world, SCM node, SCM unlit),
          "Say whether NODE and all below it are UNLIT.") {
  pipit_world_set_unlit(pipit_to_world(world), scm_to_uint32(node), scm_is_true(unlit));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(set_normals, "%set-normals!", 2, (SCM texture, SCM normals),
          "Give TEXTURE the texture NORMALS as its normal map, or with 0, none.") {
  pipit_gfx *const gfx = pipit_runtime_gfx();
  pipit_batch_flush(&gfx->batch);
  pipit_texture_set_normals(&gfx->textures, (pipit_texture){scm_to_uint32(texture)},
                            (pipit_texture){scm_to_uint32(normals)});
  return SCM_UNSPECIFIED;
}

PRIMITIVE(light_counts, "%light-counts", 0, (void),
          "Return (LIGHTS SHADOWS CELLS): how many lights and edges' shadows have been drawn, and\n"
          "how many cells have been looked at for them.") {
  const pipit_illumination *const self = illumination();
  return scm_list_3(scm_from_uint64(self->lights_drawn), scm_from_uint64(self->shadows_drawn),
                    scm_from_uint64(self->casters.cells_seen));
}
