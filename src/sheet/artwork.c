#include "sheet/artwork.h"

#include "base/sort.h"
#include "format/inflate.h"

#include <stdio.h>
#include <stdlib.h>

/* What is the same for all the pixels of a cel. */
typedef struct {
  const pipit_artwork *art;
  const pipit_palette *palette;
  const pipit_art_layer *layer;
  const pipit_image *canvas;
  uint8_t opacity;
} brush;

static const pipit_cel *cel_at(const pipit_artwork *art, uint32_t frame, uint32_t layer) {
  const uint32_t entry = *pipit_cel_slot(art, frame, layer);
  return entry ? &art->cels.items[entry - 1] : NULL;
}

/* The caller frees *OUT, whether or not this fails. */
static pipit_status inflate_new(pipit_bytes data, uint64_t size, uint8_t **out) {
  *out = malloc(size + 1);
  if (!*out) return pipit_fail(PIPIT_ERROR_PLATFORM, "out of memory");
  return pipit_inflate(PIPIT_ZLIB, data.at, data.left, *out, size);
}

static void paint_pixel(const brush *with, int32_t x, int32_t y, const uint8_t *stored) {
  const pipit_artwork *const art = with->art;
  if (art->depth == 1 && *stored == art->clear_index && !with->layer->background) return;
  const uint8_t grey[4] = {*stored, *stored, *stored, stored[art->depth - 1]};
  const uint8_t *const color = art->depth == 4   ? stored
                               : art->depth == 2 ? grey
                                                 : with->palette->colors[*stored];
  if (color[3])
    pipit_mix_pixel(pipit_pixel_at(with->canvas, x, y), color, with->layer->mode, with->opacity);
}

typedef struct {
  bool x, y, transposed;
} flips;

static void paint_pixels(const brush *with, pipit_pixel_rect area, const uint8_t *pixels,
                         flips flip) {
  const pipit_pixel_rect shown = pipit_clip_to(with->canvas->size, area);
  for (int32_t y = shown.y; y < shown.y + shown.height; y++)
    for (int32_t x = shown.x; x < shown.x + shown.width; x++) {
      const int32_t across = flip.x ? area.width - 1 - (x - area.x) : x - area.x;
      const int32_t down = flip.y ? area.height - 1 - (y - area.y) : y - area.y;
      const int32_t column = flip.transposed ? down : across, row = flip.transposed ? across : down;
      if (column < area.width && row < area.height)
        paint_pixel(with, x, y, pixels + ((size_t)row * area.width + column) * with->art->depth);
    }
}

static pipit_art_tileset *find_tileset(const pipit_artwork *art, uint32_t id) {
  for (uint32_t i = 0; i < art->tilesets.count; i++)
    if (art->tilesets.items[i].id == id) return &art->tilesets.items[i];
  return NULL;
}

static pipit_status paint_tiles(const brush *with, const pipit_cel *cel, const uint8_t *tiles) {
  pipit_art_tileset *const set = find_tileset(with->art, with->layer->tileset);
  if (!set) return pipit_fail_at(0, "its tileset is missing");
  if (!set->data.left) return pipit_fail_at(0, "its tileset is in another file");
  const pipit_size size = set->tile, canvas = with->canvas->size;
  const uint64_t stride = pipit_area(size) * with->art->depth;
  if (!set->pixels) {
    const pipit_status status = inflate_new(set->data, stride * set->count, &set->pixels);
    if (status != PIPIT_OK) return status;
  }
  pipit_bytes rest = {tiles, pipit_area(cel->grid.size) * cel->grid.unit, false};
  for (int64_t row = 0; row < cel->grid.size.height; row++)
    for (int64_t column = 0; column < cel->grid.size.width; column++) {
      const uint32_t tile = pipit_take_number(&rest, cel->grid.unit), id = tile & cel->id_mask;
      const int64_t x = cel->x + column * size.width, y = cel->y + row * size.height;
      /* The editor, too, shows nothing for a tile that has been deleted from its set. */
      if (id >= set->count || (!id && set->zero_is_empty)) continue;
      if (x < canvas.width && y < canvas.height)
        paint_pixels(with, (pipit_pixel_rect){(int32_t)x, (int32_t)y, size.width, size.height},
                     set->pixels + id * stride,
                     (flips){tile & cel->flip_x, tile & cel->flip_y, tile & cel->transpose});
    }
  return PIPIT_OK;
}

static pipit_status paint_cel(const brush *with, const pipit_cel *cel) {
  const pipit_art_grid *const grid = &cel->grid;
  uint8_t *inflated = NULL;
  pipit_status status = PIPIT_OK;
  if (grid->compressed)
    status = inflate_new(grid->data, pipit_area(grid->size) * grid->unit, &inflated);
  const uint8_t *const units = grid->compressed ? inflated : grid->data.at;
  if (status == PIPIT_OK && cel->tiled)
    status = paint_tiles(with, cel, units);
  else if (status == PIPIT_OK)
    paint_pixels(with, (pipit_pixel_rect){cel->x, cel->y, grid->size.width, grid->size.height},
                 units, (flips){0});
  free(inflated);
  return status;
}

static pipit_status paint_layer(const pipit_artwork *art, uint32_t frame, uint32_t index,
                                const pipit_image *canvas) {
  const pipit_art_layer *const layer = &art->layers.items[index];
  const pipit_cel *const cel = cel_at(art, frame, index);
  const brush with = {art, &art->palettes.items[art->frame_palettes.items[frame]], layer, canvas,
                      pipit_byte_product(layer->opacity, cel->opacity)};
  if (paint_cel(&with, cel) == PIPIT_OK) return PIPIT_OK;
  char cause[200];
  snprintf(cause, sizeof cause, "%s", pipit_last_error());
  return pipit_fail_at(0, "frame %u of the layer \"%.80s\": %s", frame, layer->name, cause);
}

/* Lists what shows of the layers from START to END, from back to front.  A cel's z moves it by that
   many layers, and settles a tie. */
static pipit_ranking stack_layers(const pipit_artwork *art, uint32_t frame, uint32_t start,
                                  uint32_t end) {
  pipit_ranking stack = {0}, scratch = {0};
  for (uint32_t i = start, rank = 0; i < end; rank++) {
    const pipit_art_layer *const layer = &art->layers.items[i];
    const pipit_cel *const cel = layer->group ? NULL : cel_at(art, frame, i);
    const uint64_t z = (uint64_t)((cel ? cel->z : 0) - INT16_MIN);
    if (layer->shown && (cel || (layer->group && art->isolated_groups)))
      PIPIT_PUSH(stack, (pipit_ranked){(rank + z) << 16 | z, i});
    i = art->isolated_groups ? layer->end : i + 1;
  }
  pipit_sort(&stack, &scratch);
  free(scratch.items);
  return stack;
}

static pipit_status paint_layers(const pipit_artwork *art, uint32_t frame, uint32_t start,
                                 uint32_t end, const pipit_image *canvas);

static pipit_status paint_group(const pipit_artwork *art, uint32_t frame, uint32_t index,
                                const pipit_image *canvas) {
  const pipit_art_layer *const group = &art->layers.items[index];
  pipit_image own;
  pipit_status status = pipit_blank_image(canvas->size, &own);
  if (status == PIPIT_OK) status = paint_layers(art, frame, index + 1, group->end, &own);
  for (size_t at = 0; status == PIPIT_OK && at < pipit_image_bytes(own.size); at += 4)
    pipit_mix_pixel(canvas->pixels + at, own.pixels + at, group->mode, group->opacity);
  free(own.pixels);
  return status;
}

static pipit_status paint_layers(const pipit_artwork *art, uint32_t frame, uint32_t start,
                                 uint32_t end, const pipit_image *canvas) {
  const pipit_ranking stack = stack_layers(art, frame, start, end);
  pipit_status status = PIPIT_OK;
  for (uint32_t i = 0; status == PIPIT_OK && i < stack.count; i++) {
    const uint32_t index = stack.items[i].id;
    status =
        (art->layers.items[index].group ? paint_group : paint_layer)(art, frame, index, canvas);
  }
  free(stack.items);
  return status;
}

static uint64_t pixels_to_paint(const pipit_artwork *art, uint32_t frame_count) {
  uint64_t pixels = 0;
  for (uint32_t i = 0; i < art->tilesets.count; i++)
    pixels += pipit_area(art->tilesets.items[i].tile) * art->tilesets.items[i].count;
  for (uint32_t i = 0; i < art->layers.count; i++) {
    const pipit_art_layer *const layer = &art->layers.items[i];
    for (uint32_t frame = 0; layer->shown && frame < frame_count; frame++) {
      const pipit_cel *const cel = cel_at(art, frame, i);
      if (cel) pixels += pipit_area(cel->grid.size);
      if (layer->group ? art->isolated_groups : cel && cel->tiled) pixels += pipit_area(art->size);
    }
  }
  return pixels;
}

pipit_status pipit_artwork_flatten(pipit_artwork *art, pipit_sheet *sheet) {
  pipit_image canvas = {0};
  pipit_status status = pipit_sheet_check_work(sheet, pixels_to_paint(art, sheet->frames.count));
  if (status == PIPIT_OK) status = pipit_sheet_make_atlas(sheet);
  if (status == PIPIT_OK) status = pipit_blank_image(art->size, &canvas);
  for (uint32_t frame = 0; status == PIPIT_OK && frame < sheet->frames.count; frame++) {
    memset(canvas.pixels, 0, pipit_image_bytes(canvas.size));
    status = paint_layers(art, frame, 0, art->layers.count, &canvas);
    pipit_sheet_store(sheet, frame, canvas.pixels);
  }
  free(canvas.pixels);
  return status;
}

void pipit_artwork_release(pipit_artwork *art) {
  for (uint32_t i = 0; i < art->tilesets.count; i++) free(art->tilesets.items[i].pixels);
  free(art->layers.items);
  free(art->tilesets.items);
  free(art->cels.items);
  free(art->cel_table);
  free(art->palettes.items);
  free(art->frame_palettes.items);
}
