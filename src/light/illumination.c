#include "light/illumination.h"

#include <stdlib.h>

#define MOST_WAITING_VERTICES 65536
#define LEAST_SOFTNESS 0.05F /* In texels. */
#define MOST_BRIGHTNESS 64   /* Of one light.  A thousand still fit in a half float. */

void pipit_illumination_begin(pipit_illumination *self, const pipit_gfx *gfx) {
  const pipit_rect area = gfx->view_area;
  const pipit_point density = gfx->view_style.target.pixels_per_unit;
  const float across = 1 / pipit_max(density.x, 1), down = 1 / pipit_max(density.y, 1);
  /* The filter reads a texel past the view. */
  self->size =
      (pipit_size){(int32_t)ceilf(area.width * across) + 1, (int32_t)ceilf(area.height * down) + 1};
  self->to_texels = (pipit_affine){across, 0, 0, down, -area.x * across, -area.y * down};
  self->ambient = (pipit_color){0};
  self->shaded = PIPIT_NO_BOUNDS;
  self->lights.count = 0;
  pipit_casters_clear(&self->casters);
}

static float brightness(float value) { return pipit_min(pipit_max(value, 0), MOST_BRIGHTNESS); }

/* Holds whatever lies between LIGHT's source and a texel that it reaches. */
static pipit_bounds shaded_by(const pipit_light *light) {
  const pipit_bounds box = pipit_bounds_with(pipit_hull_bounds(&light->hull), light->center);
  const float more = light->lamp.softness;
  return (pipit_bounds){box.left - more, box.top - more, box.right + more, box.bottom + more};
}

void pipit_illumination_add(pipit_illumination *self, const pipit_pen *pen, pipit_lamp lamp) {
  const pipit_color color = pipit_color_multiply(lamp.color, pen->color);
  lamp.color =
      (pipit_color){brightness(color.red * color.alpha), brightness(color.green * color.alpha),
                    brightness(color.blue * color.alpha), 1};
  if (lamp.radius < 0) {
    self->ambient.red += lamp.color.red;
    self->ambient.green += lamp.color.green;
    self->ambient.blue += lamp.color.blue;
    return;
  }
  const pipit_affine m = pipit_affine_multiply(self->to_texels, pen->transform);
  const float scale = sqrtf(fabsf(m.a * m.d - m.b * m.c));
  const pipit_affine to_disc =
      pipit_affine_invert(pipit_affine_of_rect(m, (pipit_rect){0, 0, lamp.radius, lamp.radius}));
  if (!(color.alpha > 0 && lamp.spread > 0 && scale * lamp.radius > 0.01F)) return;
  lamp.elevation = pipit_max(lamp.elevation * scale, 0.01F);
  if (lamp.softness >= 0) lamp.softness = pipit_max(lamp.softness * scale, LEAST_SOFTNESS);
  const pipit_light light = {
      lamp, {m.tx, m.ty}, to_disc, pipit_hull_of_light(self->size, to_disc, lamp.spread)};
  if (!light.hull.count) return;
  PIPIT_PUSH(self->lights, light);
  if (!(lamp.softness >= 0)) return;
  const pipit_bounds box = shaded_by(&light);
  self->shaded = pipit_bounds_with(self->shaded, (pipit_point){box.left, box.top});
  self->shaded = pipit_bounds_with(self->shaded, (pipit_point){box.right, box.bottom});
}

bool pipit_illumination_shaded(const pipit_illumination *self, pipit_affine to_pixels,
                               pipit_bounds *out) {
  const pipit_affine m = pipit_affine_invert(pipit_affine_multiply(self->to_texels, to_pixels));
  *out = pipit_affine_bounds(pipit_affine_of_rect(m, pipit_rect_of_bounds(self->shaded)));
  return self->shaded.left <= self->shaded.right && pipit_bounds_overlap(*out, *out);
}

/* The corner of HULL that is vertex INDEX of its triangles, of which it has two fewer than
   corners. */
static pipit_point fan_corner(const pipit_hull *hull, uint32_t index) {
  return hull->corners[index % 3 ? index / 3 + index % 3 : 0];
}

/* The room on the mask, which is given out row by row. */
typedef struct {
  int32_t x, y, row_height;
  bool used;
} shelf;

/* One light's part of the mask, which is claimed with its first shadow. */
typedef struct {
  const pipit_light *light;
  pipit_point shift; /* From the mask to the map. */
  bool claimed;
} patch;

static void flush(pipit_passes *passes) {
  pipit_passes_draw_shadows(passes);
  pipit_passes_draw_lights(passes);
}

static void claim(pipit_passes *passes, shelf *room, patch *own) {
  const pipit_bounds box = pipit_hull_bounds(&own->light->hull);
  const int32_t left = (int32_t)box.left, top = (int32_t)box.top;
  const int32_t width = (int32_t)ceilf(box.right) - left, height = (int32_t)ceilf(box.bottom) - top;
  if (room->x + width > passes->mask.size.width)
    *room = (shelf){0, room->y + room->row_height, 0, room->used};
  if (room->y + height > passes->mask.size.height) {
    flush(passes);
    *room = (shelf){0};
  }
  if (!room->used) pipit_passes_clear_mask(passes);
  own->shift = (pipit_point){(float)(left - room->x), (float)(top - room->y)};
  own->claimed = room->used = true;
  room->x += width;
  if (height > room->row_height) room->row_height = height;
}

static void add_shadow(pipit_illumination *self, shelf *room, patch *own, pipit_edge edge,
                       pipit_shadow_vertex vertex) {
  const pipit_light *const light = own->light;
  pipit_hull hull = light->hull;
  pipit_hull_cut_to_shadow(&hull, light->center, light->lamp.softness, edge.from, edge.to);
  if (!hull.count) return;
  if (!own->claimed) claim(&self->passes, room, own);
  vertex.from = pipit_toward(light->center, edge.from);
  vertex.to = pipit_toward(light->center, edge.to);
  vertex.softness = light->lamp.softness;
  for (uint32_t i = 0; i < 3 * (hull.count - 2); i++) {
    vertex.on_mask = pipit_toward(own->shift, fan_corner(&hull, i));
    vertex.point = pipit_toward(light->center, fan_corner(&hull, i));
    PIPIT_PUSH(self->passes.shadows, vertex);
  }
  self->shadows_drawn++;
  if (self->passes.shadows.count > MOST_WAITING_VERTICES) pipit_passes_draw_shadows(&self->passes);
}

/* Light stops at once at a caster's back edges.  Behind its front edges it fades, so a wall shows
   its face. */
static void add_shadows(pipit_illumination *self, shelf *room, patch *own) {
  const pipit_bounds area = shaded_by(own->light);
  for (uint32_t i = 0; i < self->casters.list.count; i++) {
    const pipit_caster *const caster = &self->casters.list.items[i];
    const pipit_occlusion occlusion = caster->occlusion;
    if (!pipit_bounds_overlap(caster->bounds, area) ||
        (caster->hollow && pipit_caster_holds(&self->casters, caster, own->light->center)))
      continue;
    for (uint32_t j = 0; j < caster->count; j++) {
      const pipit_edge edge = self->casters.edges.items[caster->first + j];
      const pipit_bounds box = {edge.from.x, edge.from.y, edge.from.x, edge.from.y};
      if (!pipit_bounds_overlap(pipit_bounds_with(box, edge.to), area)) continue;
      add_shadow(self, room, own, edge, (pipit_shadow_vertex){.back = occlusion.opacity});
      if (isfinite(occlusion.depth))
        add_shadow(self, room, own, (pipit_edge){edge.to, edge.from},
                   (pipit_shadow_vertex){.sharpness = 1 / pipit_max(occlusion.depth, 1e-3F),
                                         .front = occlusion.opacity});
    }
  }
}

static void add_light(pipit_illumination *self, const patch *own) {
  const pipit_light *const light = own->light;
  const pipit_lamp lamp = light->lamp;
  const bool cone = lamp.spread < 2 * (float)M_PI;
  const float rim = cone ? cosf(lamp.spread / 2) : -2;
  const float core = cone ? cosf(lamp.spread / 2 * (1 - pipit_saturate(lamp.feather))) : -1;
  for (uint32_t i = 0; i < 3 * (light->hull.count - 2); i++) {
    const pipit_point at = fan_corner(&light->hull, i);
    PIPIT_PUSH(self->passes.lights,
               (pipit_light_vertex){at, pipit_affine_apply(light->to_disc, at.x, at.y),
                                    own->claimed ? pipit_toward(own->shift, at) : (pipit_point){0},
                                    pipit_toward(light->center, at), lamp.color.red,
                                    lamp.color.green, lamp.color.blue, lamp.elevation, lamp.falloff,
                                    rim, 1 / pipit_max(core - rim, 1e-6F), own->claimed});
  }
  self->lights_drawn++;
}

static void set_lit(pipit_gfx *gfx, bool lit) {
  gfx->view_style.lit = lit;
  pipit_gfx_reset_style(gfx, &gfx->view_style);
}

pipit_status pipit_illumination_shine(pipit_illumination *self, pipit_gfx *gfx, bool embossed) {
  pipit_passes *const passes = &self->passes;
  pipit_batch_flush(&gfx->batch);
  const pipit_status status =
      pipit_passes_begin(passes, &gfx->batch, self->size, embossed, self->ambient);
  if (status != PIPIT_OK) return status;
  shelf room = {0};
  for (uint32_t i = 0; i < self->lights.count; i++) {
    patch own = {.light = &self->lights.items[i]};
    if (own.light->lamp.softness >= 0) add_shadows(self, &room, &own);
    add_light(self, &own);
  }
  flush(passes);

  pipit_light_map *const map = &gfx->batch.light;
  memcpy(map->planes, passes->map.textures, sizeof map->planes);
  map->area = (pipit_rect){gfx->view_area.x, gfx->view_area.y,
                           (float)passes->map.size.width / self->to_texels.a,
                           (float)passes->map.size.height / self->to_texels.d};
  set_lit(gfx, true);
  return PIPIT_OK;
}

void pipit_illumination_end(pipit_gfx *gfx) { set_lit(gfx, false); }

void pipit_illumination_release(pipit_illumination *self) {
  pipit_passes_release(&self->passes);
  pipit_casters_release(&self->casters);
  free(self->lights.items);
  *self = (pipit_illumination){0};
}
