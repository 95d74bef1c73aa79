#include "map/paint.h"

#include <stdlib.h>

/* The batch puts corners on this grid. */
static double snap(double pixels) { return floor(pixels * 64 + 0.5) / 64; }

/* The shares of x and y are snapped apart.  So at any zoom and angle, and however far from the
   origin, a tile stays a parallelogram and has exactly its neighbours' corners. */
static pipit_point to_canvas(pipit_affine m, double x, double y) {
  return (pipit_point){(float)(snap(m.a * x + m.tx) + snap(m.c * y)),
                       (float)(snap(m.b * x) + snap(m.d * y + m.ty))};
}

/* PLACE takes the unit square to the pen's coordinates. */
static void add_quad(pipit_tile_painter *painter, pipit_gfx *gfx, const pipit_texture_data *texture,
                     pipit_affine place, pipit_rect source) {
  pipit_pen pen = *pipit_gfx_pen(gfx);
  const double x = place.tx, y = place.ty;
  const pipit_point corner = to_canvas(pen.transform, x, y);
  const pipit_point across = to_canvas(pen.transform, x + place.a, y + place.b);
  const pipit_point down = to_canvas(pen.transform, x + place.c, y + place.d);
  pen.transform = (pipit_affine){across.x - corner.x,
                                 across.y - corner.y,
                                 down.x - corner.x,
                                 down.y - corner.y,
                                 corner.x,
                                 corner.y};
  pipit_quad quad;
  if (!pipit_gfx_make_quad(gfx, &pen, (pipit_rect){0, 0, 1, 1}, source, &quad)) return;
  *pipit_batch_add(&gfx->batch, texture, pen.blend) = quad;
  painter->quads++;
}

/* A tile that lies outside its image, as it does while a placeholder stands in, shows all of it. */
static pipit_rect within(const pipit_texture_data *texture, pipit_rect source) {
  const pipit_rect all = {0, 0, (float)texture->size.width, (float)texture->size.height};
  return source.x + source.width <= all.width && source.y + source.height <= all.height ? source
                                                                                        : all;
}

static void collect(void *context, pipit_cell cell) {
  pipit_cell_list *const cells = context;
  if (cells->count < PIPIT_MAX_PAINTED_TILES) PIPIT_PUSH(*cells, cell);
}

void pipit_paint_tiles(pipit_tile_painter *painter, pipit_gfx *gfx, const pipit_tiles *tiles,
                       const pipit_texture *textures, uint32_t count, uint64_t milliseconds) {
  painter->cells.count = painter->order.count = 0;
  const pipit_bounds seen = pipit_gfx_seen(gfx, pipit_gfx_pen(gfx)->transform);
  painter->cells_seen += pipit_tiles_near(tiles, seen, collect, &painter->cells);
  const pipit_cell *const cells = painter->cells.items;
  for (uint32_t i = 0; i < painter->cells.count; i++)
    PIPIT_PUSH(
        painter->order,
        (pipit_ranked){pipit_lattice_rank(&tiles->lattice, cells[i].column, cells[i].row), i});
  pipit_sort(&painter->order, &painter->scratch);

  for (uint32_t i = 0; i < painter->order.count; i++) {
    const pipit_cell cell = cells[painter->order.items[i].id];
    pipit_affine place;
    pipit_rect source;
    uint32_t image;
    if (!pipit_tiles_place(tiles, cell, &place) ||
        !pipit_tiles_picture(tiles, cell.value, milliseconds, &image, &source) || image >= count)
      continue;
    const pipit_texture_data *const texture = pipit_texture_get(&gfx->textures, textures[image]);
    if (texture) add_quad(painter, gfx, texture, place, within(texture, source));
  }
}

void pipit_tile_painter_release(pipit_tile_painter *painter) {
  free(painter->cells.items);
  free(painter->order.items);
  free(painter->scratch.items);
  *painter = (pipit_tile_painter){0};
}
