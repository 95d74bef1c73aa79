/* A file is a header and then frames, each a list of chunks.  Chunks that do not change the
   picture, such as user data and colour profiles, are passed over. */
#include "sheet/aseprite.h"

#include "sheet/artwork.h"

#include <stdlib.h>

enum { FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA, HEADER_BYTES = 128 };

typedef struct {
  pipit_artwork art;
  pipit_sheet *sheet;
  uint32_t frame, frame_count;
  uint16_t default_duration;
  bool has_opacity, has_new_palette;
  uint32_t groups[PIPIT_MAX_LAYER_DEPTH], depth; /* Those that the next layer may belong to. */
} reader;

static const char *take_name(reader *file, pipit_bytes *chunk) {
  const pipit_bytes text = pipit_take(chunk, pipit_take_u16(chunk));
  return pipit_arena_text(&file->sheet->names, (const char *)text.at, text.left);
}

static pipit_size take_size(pipit_bytes *chunk) {
  const int32_t width = pipit_take_u16(chunk);
  return (pipit_size){width, pipit_take_u16(chunk)};
}

static pipit_pixel_rect take_rect(pipit_bytes *chunk) {
  int32_t parts[4];
  for (int i = 0; i < 4; i++) parts[i] = pipit_take_i32(chunk);
  return (pipit_pixel_rect){parts[0], parts[1], parts[2], parts[3]};
}

/* The palette of this frame and those after it. */
static pipit_palette *own_palette(reader *file) {
  pipit_artwork *const art = &file->art;
  uint32_t *const index = &art->frame_palettes.items[file->frame];
  if (file->frame && *index == art->frame_palettes.items[file->frame - 1]) {
    const pipit_palette copy = art->palettes.items[*index];
    *index = art->palettes.count;
    PIPIT_PUSH(art->palettes, copy);
  }
  return &art->palettes.items[*index];
}

static pipit_status read_old_palette(reader *file, pipit_bytes *chunk, uint32_t brightest) {
  if (file->has_new_palette) return PIPIT_OK;
  pipit_palette *const palette = own_palette(file);
  for (uint32_t runs = pipit_take_u16(chunk), index = 0; runs && !chunk->overrun; runs--) {
    index += pipit_take_u8(chunk);
    const uint32_t count = pipit_take_u8(chunk);
    for (const uint32_t end = index + (count ? count : 256); index < end; index++) {
      uint8_t color[4] = {0, 0, 0, 255};
      for (int i = 0; i < 3; i++)
        color[i] = (uint8_t)((pipit_take_u8(chunk) * 255U + brightest / 2) / brightest);
      if (index < 256) memcpy(palette->colors[index], color, 4);
    }
  }
  return PIPIT_OK;
}

static pipit_status read_palette(reader *file, pipit_bytes *chunk) {
  enum { NAMED = 1 };
  file->has_new_palette = true;
  pipit_palette *const palette = own_palette(file);
  pipit_take(chunk, 4);
  const uint32_t first = pipit_take_u32(chunk), last = pipit_take_u32(chunk);
  pipit_take(chunk, 8);
  for (uint32_t index = first; index <= last && index < 256; index++) {
    const uint16_t flags = pipit_take_u16(chunk);
    for (int i = 0; i < 4; i++) palette->colors[index][i] = pipit_take_u8(chunk);
    if (flags & NAMED) pipit_take(chunk, pipit_take_u16(chunk));
  }
  return PIPIT_OK;
}

static pipit_status add_layer(reader *file, pipit_art_layer layer, uint32_t depth) {
  pipit_artwork *const art = &file->art;
  if (art->cel_table) return pipit_fail_at(0, "the layer \"%.80s\" comes after a cel", layer.name);
  if (art->layers.count == PIPIT_MAX_LAYERS ||
      (art->layers.count + 1) * file->frame_count > PIPIT_MAX_CELS)
    return pipit_fail_at(0, "the limits are %d layers, and %d layers times frames",
                         PIPIT_MAX_LAYERS, PIPIT_MAX_CELS);
  if (depth >= PIPIT_MAX_LAYER_DEPTH)
    return pipit_fail_at(0, "layers are nested more than %d deep", PIPIT_MAX_LAYER_DEPTH);
  if (depth < file->depth) file->depth = depth;
  layer.end = art->layers.count + 1;
  for (uint32_t i = 0; i < file->depth; i++) {
    pipit_art_layer *const group = &art->layers.items[file->groups[i]];
    group->end = layer.end;
    layer.shown &= group->shown;
  }
  if (layer.group) file->groups[file->depth++] = art->layers.count;
  PIPIT_PUSH(art->layers, layer);
  return PIPIT_OK;
}

static pipit_status read_layer(reader *file, pipit_bytes *chunk) {
  enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
  enum { GROUP = 1, TILEMAP = 2 };
  const uint16_t flags = pipit_take_u16(chunk), kind = pipit_take_u16(chunk);
  const uint16_t depth = pipit_take_u16(chunk);
  pipit_take(chunk, 4);
  const uint16_t mode = pipit_take_u16(chunk);
  const uint8_t opacity = pipit_take_u8(chunk);
  pipit_take(chunk, 3);
  pipit_art_layer layer = {.name = take_name(file, chunk),
                           .opacity = 255,
                           .shown = flags & VISIBLE && !(flags & REFERENCE) && kind <= TILEMAP,
                           .group = kind == GROUP,
                           .background = flags & BACKGROUND};
  if (kind == TILEMAP) layer.tileset = pipit_take_u32(chunk);
  if (mode >= PIPIT_MIX_MODES)
    return pipit_fail_at(0, "the layer \"%.80s\" has the unknown blend mode %u", layer.name, mode);
  const bool needs_color = mode >= PIPIT_MIX_HUE && mode <= PIPIT_MIX_LUMINOSITY;
  if (!layer.background && !(needs_color && file->art.depth == 2)) layer.mode = mode;
  if (!layer.background && file->has_opacity) layer.opacity = opacity;
  return add_layer(file, layer, depth);
}

static pipit_status check_pixels(const reader *file, const char *what, pipit_size size,
                                 uint32_t count) {
  const uint64_t limit = pipit_sheet_pixel_limit(file->sheet);
  if (pipit_area(size) * count <= limit) return PIPIT_OK;
  return pipit_fail_at(0, "%s of frame %u would inflate past the limit of %llu pixels", what,
                       file->frame, (unsigned long long)limit);
}

static pipit_status read_cel_grid(const reader *file, pipit_bytes *chunk, pipit_cel *cel) {
  pipit_art_grid *const grid = &cel->grid;
  grid->size = take_size(chunk);
  grid->unit = file->art.depth;
  if (cel->tiled) {
    const uint16_t bits = pipit_take_u16(chunk);
    if (bits != 8 && bits != 16 && bits != 32)
      return pipit_fail_at(0, "a tilemap has %u bits to a tile", bits);
    grid->unit = (uint8_t)(bits / 8);
    cel->id_mask = pipit_take_u32(chunk);
    cel->flip_x = pipit_take_u32(chunk);
    cel->flip_y = pipit_take_u32(chunk);
    cel->transpose = pipit_take_u32(chunk);
    pipit_take(chunk, 10);
  }
  grid->compressed &= pipit_area(grid->size) > 0;
  grid->data =
      pipit_take(chunk, grid->compressed ? chunk->left : pipit_area(grid->size) * grid->unit);
  return check_pixels(file, "a cel", grid->size, 1);
}

static pipit_status make_cel_table(reader *file) {
  pipit_artwork *const art = &file->art;
  if (!art->cel_table)
    art->cel_table = calloc((size_t)art->layers.count * file->frame_count + 1, sizeof(uint32_t));
  return art->cel_table ? PIPIT_OK : pipit_fail(PIPIT_ERROR_PLATFORM, "out of memory");
}

static pipit_status read_cel(reader *file, pipit_bytes *chunk) {
  enum { RAW, LINKED, COMPRESSED, TILEMAP };
  pipit_artwork *const art = &file->art;
  const uint16_t layer = pipit_take_u16(chunk);
  const int16_t x = pipit_take_i16(chunk), y = pipit_take_i16(chunk);
  const uint8_t opacity = pipit_take_u8(chunk);
  const uint16_t kind = pipit_take_u16(chunk);
  const int16_t z = pipit_take_i16(chunk);
  pipit_take(chunk, 5);
  if (layer >= art->layers.count)
    return pipit_fail_at(0, "frame %u has a cel of layer %u, which is missing", file->frame, layer);
  pipit_status status = make_cel_table(file);
  if (status != PIPIT_OK || !art->layers.items[layer].shown) return status;
  if (kind > TILEMAP)
    return pipit_fail_at(0, "frame %u has a cel of the unknown kind %u", file->frame, kind);
  if (*pipit_cel_slot(art, file->frame, layer))
    return pipit_fail_at(0, "frame %u has two cels of layer %u", file->frame, layer);

  pipit_cel cel = {.grid.compressed = kind != RAW, .tiled = kind == TILEMAP};
  if (kind == LINKED) {
    const uint16_t model = pipit_take_u16(chunk);
    const uint32_t entry = model < file->frame ? *pipit_cel_slot(art, model, layer) : 0;
    if (!entry)
      return pipit_fail_at(0, "a cel of frame %u is linked to frame %u, which has none",
                           file->frame, model);
    cel = art->cels.items[entry - 1];
  } else {
    status = read_cel_grid(file, chunk, &cel);
  }
  cel.x = x;
  cel.y = y;
  cel.z = z;
  cel.opacity = opacity;
  PIPIT_PUSH(art->cels, cel);
  *pipit_cel_slot(art, file->frame, layer) = art->cels.count;
  return status;
}

static pipit_status read_tileset(reader *file, pipit_bytes *chunk) {
  enum { EXTERNAL = 1, EMBEDDED = 2, ZERO_IS_EMPTY = 4 };
  pipit_art_tileset set = {.id = pipit_take_u32(chunk)};
  const uint32_t flags = pipit_take_u32(chunk);
  set.count = pipit_take_u32(chunk);
  set.tile = take_size(chunk);
  set.zero_is_empty = flags & ZERO_IS_EMPTY;
  pipit_take(chunk, 16);
  pipit_take(chunk, pipit_take_u16(chunk));
  if (flags & EXTERNAL) pipit_take(chunk, 8);
  if (flags & EMBEDDED) set.data = pipit_take(chunk, pipit_take_u32(chunk));
  if (file->art.tilesets.count == PIPIT_MAX_LAYERS)
    return pipit_fail_at(0, "there are more tilesets than the limit of %d", PIPIT_MAX_LAYERS);
  PIPIT_PUSH(file->art.tilesets, set);
  return check_pixels(file, "a tileset", set.tile, set.count);
}

static pipit_status read_tags(reader *file, pipit_bytes *chunk) {
  uint32_t count = pipit_take_u16(chunk);
  pipit_take(chunk, 8);
  pipit_status status = PIPIT_OK;
  for (; count && status == PIPIT_OK && !chunk->overrun; count--) {
    const uint16_t from = pipit_take_u16(chunk), to = pipit_take_u16(chunk);
    const uint8_t direction = pipit_take_u8(chunk);
    pipit_tag tag = {.direction = direction < PIPIT_DIRECTIONS ? direction : PIPIT_FORWARD,
                     .repeat = pipit_take_u16(chunk)};
    pipit_take(chunk, 10);
    tag.name = take_name(file, chunk);
    status = pipit_sheet_add_tag(file->sheet, tag);
    if (status == PIPIT_OK)
      status = pipit_sheet_tag_frames(file->sheet, from, to, file->frame_count);
  }
  return status;
}

static pipit_status read_slice(reader *file, pipit_bytes *chunk) {
  enum { NINE_PATCH = 1, PIVOT = 2 };
  uint32_t count = pipit_take_u32(chunk);
  const uint32_t flags = pipit_take_u32(chunk);
  pipit_take(chunk, 4);
  const char *const name = take_name(file, chunk);
  pipit_status status = PIPIT_OK;
  for (; count && status == PIPIT_OK && !chunk->overrun; count--) {
    pipit_slice_key key = {.name = name, .frame = pipit_take_u32(chunk)};
    key.bounds = take_rect(chunk);
    if (flags & NINE_PATCH) key.center = take_rect(chunk);
    key.has_center = key.center.width > 0 && key.center.height > 0;
    key.has_pivot = flags & PIVOT;
    if (key.has_pivot) {
      key.pivot.x = (float)pipit_take_i32(chunk);
      key.pivot.y = (float)pipit_take_i32(chunk);
    }
    status = pipit_sheet_add_slice_key(file->sheet, key);
  }
  return status;
}

static pipit_status read_chunk(reader *file, pipit_bytes *chunk) {
  switch (pipit_take_u16(chunk)) {
  case 0x0004: return read_old_palette(file, chunk, 255);
  case 0x0011: return read_old_palette(file, chunk, 63);
  case 0x2004: return read_layer(file, chunk);
  case 0x2005: return read_cel(file, chunk);
  case 0x2018: return read_tags(file, chunk);
  case 0x2019: return read_palette(file, chunk);
  case 0x2022: return read_slice(file, chunk);
  case 0x2023: return read_tileset(file, chunk);
  default: return PIPIT_OK;
  }
}

/* Takes what follows a length that counts its own four bytes. */
static pipit_bytes take_block(pipit_bytes *from) {
  const uint32_t length = pipit_take_u32(from);
  return pipit_take(from, length < 4 ? 0 : length - 4);
}

static pipit_status damaged(const reader *file) {
  return pipit_fail_at(0, "frame %u is damaged", file->frame);
}

static pipit_status read_frame(reader *file, pipit_bytes frame) {
  if (pipit_take_u16(&frame) != FRAME_MAGIC) return damaged(file);
  const uint16_t old_count = pipit_take_u16(&frame), duration = pipit_take_u16(&frame);
  pipit_take(&frame, 2);
  const uint32_t new_count = pipit_take_u32(&frame);

  pipit_artwork *const art = &file->art;
  const uint32_t palette = art->palettes.count - 1;
  PIPIT_PUSH(art->frame_palettes, palette);
  pipit_status status = pipit_sheet_add_frame(
      file->sheet,
      (pipit_sheet_frame){.area = {0, 0, art->size.width, art->size.height},
                          .milliseconds = duration ? duration : file->default_duration});
  for (uint32_t count = new_count ? new_count : old_count; count && status == PIPIT_OK; count--) {
    pipit_bytes chunk = take_block(&frame);
    status = read_chunk(file, &chunk);
    if (frame.overrun || chunk.overrun) return damaged(file);
  }
  return status;
}

static pipit_status read_header(reader *file, pipit_bytes *rest) {
  enum { LAYER_OPACITY = 1, ISOLATED_GROUPS = 2 };
  if (!rest->left) return pipit_fail_at(0, "the file is empty");
  pipit_bytes header = pipit_take(rest, HEADER_BYTES);
  pipit_take(&header, 4);
  if (pipit_take_u16(&header) != FILE_MAGIC && !header.overrun)
    return pipit_fail_at(0, "not an Aseprite file");
  if (rest->overrun) return pipit_fail_at(0, "the file is cut off in its header");
  file->frame_count = pipit_take_u16(&header);
  file->sheet->size = file->art.size = take_size(&header);
  const uint16_t bits = pipit_take_u16(&header);
  const uint32_t flags = pipit_take_u32(&header);
  file->default_duration = pipit_take_u16(&header);
  pipit_take(&header, 8);
  file->art.clear_index = pipit_take_u8(&header);
  file->art.depth = (uint8_t)(bits / 8);
  file->art.isolated_groups = flags & ISOLATED_GROUPS;
  file->has_opacity = flags & LAYER_OPACITY;
  return bits == 8 || bits == 16 || bits == 32
             ? PIPIT_OK
             : pipit_fail_at(0, "a pixel has %u bits, not 8, 16 or 32", bits);
}

pipit_status pipit_aseprite_read(const uint8_t *file, size_t length, pipit_sheet *sheet) {
  reader state = {.sheet = sheet};
  pipit_bytes rest = {file, length, false};
  PIPIT_PUSH(state.art.palettes, (pipit_palette){0});
  pipit_status status = read_header(&state, &rest);
  for (; status == PIPIT_OK && state.frame < state.frame_count; state.frame++) {
    const pipit_bytes frame = take_block(&rest);
    status = rest.overrun ? pipit_fail_at(0, "the file is cut off in frame %u", state.frame)
                          : read_frame(&state, frame);
  }
  if (status == PIPIT_OK) status = make_cel_table(&state);
  if (status == PIPIT_OK) status = pipit_artwork_flatten(&state.art, sheet);
  pipit_artwork_release(&state.art);
  return status;
}
