/* debug.c: draws the colliders as they are to the space, in lines one unit of the screen wide. */
#include "collision/collider.h"

#define CIRCLE_SIDES 32
#define NORMAL_LENGTH 6

enum {
  SOLID = 0x40c0ffffU,
  ONE_WAY = 0xffd040ffU,
  BODY = 0x50ff70ffU,
  AREA = 0xff70e0ffU,
  CONTACT = 0xff4040ffU
};

typedef struct {
  pipit_gfx *gfx;
  pipit_matrix view;
  double width; /* In pixels. */
  uint32_t color;
} sketch;

/* The line lies to the right of the way, and so within a shape. */
static void draw_line(const sketch *s, pipit_vec from, pipit_vec to, uint32_t color) {
  const pipit_vec start = pipit_matrix_apply(&s->view, from);
  const pipit_vec way = pipit_sub(pipit_matrix_apply(&s->view, to), start);
  const pipit_vec across = pipit_times(pipit_unit(pipit_turned(way)), s->width);
  const pipit_affine transform = {(float)way.x,    (float)way.y,   (float)across.x,
                                  (float)across.y, (float)start.x, (float)start.y};
  pipit_gfx_reset_pen(s->gfx, (pipit_pen){transform, PIPIT_WHITE, PIPIT_BLEND_ALPHA});
  pipit_gfx_fill_rect(s->gfx, (pipit_rect){0, 0, 1, 1}, pipit_color_unpack(color));
}

static pipit_vec on_circle(const pipit_convex *circle, uint32_t index) {
  const double angle = 2 * M_PI * index / CIRCLE_SIDES;
  return pipit_along(circle->corners[0].point, (pipit_vec){cos(angle), sin(angle)}, circle->radius);
}

static void draw_part(void *context, const pipit_part *part) {
  const sketch *const s = context;
  const pipit_convex *const shape = part->shape;
  const uint32_t color = part->one_way && s->color == SOLID ? ONE_WAY : s->color;
  for (uint32_t i = 0; shape->count == 1 && i < CIRCLE_SIDES; i++)
    draw_line(s, on_circle(shape, i), on_circle(shape, i + 1), color);
  for (uint32_t i = 0; shape->count > 1 && i < shape->count; i++) {
    const pipit_corner corner = shape->corners[i];
    const pipit_vec next = shape->corners[(i + 1) % shape->count].point;
    const bool mirrored = pipit_cross(pipit_sub(next, corner.point), corner.normal) > 0;
    draw_line(s, mirrored ? next : corner.point, mirrored ? corner.point : next, color);
  }
}

static uint32_t color_of(const pipit_traits *traits) {
  if (traits->body) return BODY;
  if (!traits->solid) return AREA;
  return traits->one_way ? ONE_WAY : SOLID;
}

void pipit_space_draw(pipit_space *space, pipit_gfx *gfx) {
  const pipit_affine view = gfx->view;
  sketch s = {gfx,
              {{view.a, view.b}, {view.c, view.d}, {view.tx, view.ty}},
              .width = pipit_most(hypotf(gfx->pinned.a, gfx->pinned.b), 1)};
  pipit_gfx_reset_style(gfx, &gfx->view_style);
  const pipit_bounds bounds = pipit_gfx_seen(gfx, view);
  const pipit_box seen = {{bounds.left, bounds.top}, {bounds.right, bounds.bottom}};
  pipit_ranking *const list = &space->near;
  pipit_space_near(space, seen, true, list);
  pipit_sort_by_age(space, list);
  for (uint32_t i = 0; i < list->count; i++) {
    const pipit_collider *const collider = &space->colliders.items[list->items[i].id];
    s.color = color_of(&collider->traits);
    pipit_collider_visit(collider, seen, draw_part, &s);
  }
  for (uint32_t i = 0; i < list->count; i++)
    for (int side = 0; side < PIPIT_SIDES; side++) {
      const pipit_hit *const hit = pipit_space_side(space, list->items[i].id, side, 0);
      if (hit)
        draw_line(&s, hit->point, pipit_along(hit->point, hit->impact.normal, NORMAL_LENGTH),
                  CONTACT);
    }
}
