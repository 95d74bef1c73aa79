#include "sheet/packed.h"

#include "format/json.h"
#include "format/number.h"

#include <stdlib.h>

#define LARGEST_NUMBER 1e8

/* Large files, such as maps, are not parsed only to be turned down. */
#define ALWAYS_PARSED (1 << 16)

static bool mentions(const uint8_t *file, size_t length, const char *text) {
  return memmem(file, length, text, strlen(text));
}

static bool has_frames(const json_t *page) {
  const json_t *const frames = json_object_get(page, "frames");
  return json_is_object(frames) || json_is_array(frames);
}

static const json_t *page_list(const json_t *root) {
  const json_t *const pages = json_object_get(root, "textures");
  return has_frames(json_array_get(pages, 0)) ? pages : NULL;
}

pipit_status pipit_packed_recognize(const uint8_t *file, size_t length, bool *out) {
  *out = false;
  if (length > ALWAYS_PARSED && !mentions(file, length, "\"frames\"")) return PIPIT_OK;
  json_t *root = NULL;
  const pipit_status status = pipit_json_parse(file, length, &root);
  *out = has_frames(root) || page_list(root);
  json_decref(root);
  return status;
}

/* Aseprite writes some numbers as strings. */
static bool get_number(const json_t *object, const char *key, double *out) {
  const json_t *const value = json_object_get(object, key);
  double number = json_number_value(value);
  const bool found = json_is_string(value) ? pipit_parse_number(json_string_value(value), &number)
                                           : json_is_number(value);
  if (!found || fabs(number) > LARGEST_NUMBER) return false;
  *out = number;
  return true;
}

static bool get_whole(const json_t *object, const char *key, int32_t *out) {
  double number = 0;
  if (!get_number(object, key, &number)) return false;
  *out = (int32_t)lround(number);
  return true;
}

static bool get_count(const json_t *object, const char *key, uint32_t *out) {
  int32_t number = 0;
  if (!get_whole(object, key, &number) || number < 0) return false;
  *out = (uint32_t)number;
  return true;
}

static bool get_point(const json_t *object, const char *key, pipit_point *out) {
  const json_t *const point = json_object_get(object, key);
  double x = 0, y = 0;
  if (!get_number(point, "x", &x) || !get_number(point, "y", &y)) return false;
  *out = (pipit_point){(float)x, (float)y};
  return true;
}

static bool get_size(const json_t *object, const char *key, pipit_pixel_rect *out) {
  const json_t *const size = json_object_get(object, key);
  return get_whole(size, "w", &out->width) && get_whole(size, "h", &out->height) &&
         out->width >= 0 && out->height >= 0;
}

static bool get_rect(const json_t *object, const char *key, pipit_pixel_rect *out) {
  const json_t *const rect = json_object_get(object, key);
  return get_whole(rect, "x", &out->x) && get_whole(rect, "y", &out->y) &&
         get_size(object, key, out);
}

static const char *get_text(const json_t *object, const char *key) {
  const char *const text = json_string_value(json_object_get(object, key));
  return text ? text : "";
}

static const char *keep(pipit_sheet *sheet, const char *text) {
  return pipit_arena_text(&sheet->names, text, strlen(text));
}

static pipit_status bad_field(const char *kind, const char *name, const char *key) {
  return pipit_fail_at(0, "the %s \"%.80s\" has no valid \"%s\"", kind, name, key);
}

/* TexturePacker gives the middle of a nine-patch in one way for Phaser, and another for PixiJS. */
static bool get_center(const json_t *entry, pipit_pixel_rect whole, pipit_pixel_rect *out) {
  if (get_rect(entry, "scale9Borders", out)) return true;
  const json_t *const borders = json_object_get(entry, "borders");
  int32_t right = 0, bottom = 0;
  if (!get_whole(borders, "left", &out->x) || !get_whole(borders, "top", &out->y) ||
      !get_whole(borders, "right", &right) || !get_whole(borders, "bottom", &bottom))
    return false;
  out->width = whole.width - out->x - right;
  out->height = whole.height - out->y - bottom;
  return out->width >= 0 && out->height >= 0;
}

/* A frame that is a nine-patch has a slice of its own name. */
static pipit_status add_frame(pipit_sheet *sheet, pipit_sheet_frame frame, const json_t *entry) {
  pipit_slice_key key = {.name = frame.name, .frame = sheet->frames.count, .bounds = frame.area};
  key.has_center = frame.name && get_center(entry, frame.area, &key.center);
  const pipit_status status = pipit_sheet_add_frame(sheet, frame);
  return status == PIPIT_OK && key.has_center ? pipit_sheet_add_slice_key(sheet, key) : status;
}

static pipit_status read_frame(pipit_packed *packed, const char *name, const json_t *entry) {
  pipit_cutout cutout = {.page = packed->pages.count - 1,
                         .turned = json_is_true(json_object_get(entry, "rotated"))};
  if (!get_rect(entry, "frame", &cutout.source)) return bad_field("frame", name, "frame");
  pipit_pixel_rect kept = {0, 0, cutout.source.width, cutout.source.height};
  if (json_object_get(entry, "spriteSourceSize") && !get_rect(entry, "spriteSourceSize", &kept))
    return bad_field("frame", name, "spriteSourceSize");
  pipit_sheet_frame frame = {.name = *name ? keep(&packed->sheet, name) : NULL,
                             .area = {0, 0, kept.x + kept.width, kept.y + kept.height}};
  if (json_object_get(entry, "sourceSize") && !get_size(entry, "sourceSize", &frame.area))
    return bad_field("frame", name, "sourceSize");
  if (json_object_get(entry, "duration") && !get_count(entry, "duration", &frame.milliseconds))
    return bad_field("frame", name, "duration");

  /* Aseprite's inner padding makes "frame" larger all round than what was kept. */
  const int32_t padding = (cutout.source.width - kept.width) / 2;
  const bool padded = padding > 0 && padding == (cutout.source.height - kept.height) / 2;
  cutout.x = kept.x - (padded ? padding : 0);
  cutout.y = kept.y - (padded ? padding : 0);
  frame.has_pivot =
      get_point(entry, "pivot", &frame.pivot) || get_point(entry, "anchor", &frame.pivot);
  frame.pivot.x *= (float)frame.area.width;
  frame.pivot.y *= (float)frame.area.height;
  PIPIT_PUSH(packed->cutouts, cutout);
  return add_frame(&packed->sheet, frame, entry);
}

static pipit_status read_page(pipit_packed *packed, const char *image, json_t *frames) {
  if (packed->pages.count == PIPIT_MAX_SHEET_PAGES)
    return pipit_fail_at(0, "there are more pages than the limit of %d", PIPIT_MAX_SHEET_PAGES);
  PIPIT_PUSH(packed->pages, keep(&packed->sheet, image));
  pipit_status status = PIPIT_OK;
  for (size_t i = 0; status == PIPIT_OK && i < json_array_size(frames); i++) {
    const json_t *const entry = json_array_get(frames, i);
    status = read_frame(packed, get_text(entry, "filename"), entry);
  }
  for (void *at = json_object_iter(frames); status == PIPIT_OK && at;
       at = json_object_iter_next(frames, at))
    status = read_frame(packed, json_object_iter_key(at), json_object_iter_value(at));
  return status;
}

static pipit_status read_pages(pipit_packed *packed, const json_t *root) {
  const json_t *const pages = page_list(root);
  if (!pages)
    return read_page(packed, get_text(json_object_get(root, "meta"), "image"),
                     json_object_get(root, "frames"));
  pipit_status status = PIPIT_OK;
  for (size_t i = 0; status == PIPIT_OK && i < json_array_size(pages); i++) {
    const json_t *const page = json_array_get(pages, i);
    status = read_page(packed, get_text(page, "image"), json_object_get(page, "frames"));
  }
  return status;
}

static pipit_status read_tag(pipit_sheet *sheet, const json_t *entry) {
  static const char *const directions[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
  pipit_tag tag = {.name = keep(sheet, get_text(entry, "name"))};
  const char *const direction = get_text(entry, "direction");
  while (*direction && strcmp(direction, directions[tag.direction]) != 0)
    if (++tag.direction == PIPIT_DIRECTIONS) return bad_field("tag", tag.name, "direction");
  uint32_t from = 0, to = 0;
  if (!get_count(entry, "from", &from)) return bad_field("tag", tag.name, "from");
  if (!get_count(entry, "to", &to)) return bad_field("tag", tag.name, "to");
  if (json_object_get(entry, "repeat") && !get_count(entry, "repeat", &tag.repeat))
    return bad_field("tag", tag.name, "repeat");
  const pipit_status status = pipit_sheet_add_tag(sheet, tag);
  return status == PIPIT_OK ? pipit_sheet_tag_frames(sheet, from, to, sheet->frames.count) : status;
}

static pipit_status read_slice(pipit_sheet *sheet, const json_t *entry) {
  const char *const name = keep(sheet, get_text(entry, "name"));
  const json_t *const keys = json_object_get(entry, "keys");
  pipit_status status = PIPIT_OK;
  for (size_t i = 0; status == PIPIT_OK && i < json_array_size(keys); i++) {
    const json_t *const from = json_array_get(keys, i);
    pipit_slice_key key = {.name = name};
    if (!get_count(from, "frame", &key.frame)) return bad_field("slice", name, "frame");
    if (!get_rect(from, "bounds", &key.bounds)) return bad_field("slice", name, "bounds");
    key.has_center = get_rect(from, "center", &key.center);
    key.has_pivot = get_point(from, "pivot", &key.pivot);
    status = pipit_sheet_add_slice_key(sheet, key);
  }
  return status;
}

static pipit_status read_each(pipit_sheet *sheet, const json_t *list,
                              pipit_status (*read)(pipit_sheet *sheet, const json_t *entry)) {
  pipit_status status = PIPIT_OK;
  for (size_t i = 0; status == PIPIT_OK && i < json_array_size(list); i++)
    status = read(sheet, json_array_get(list, i));
  return status;
}

/* NUMBERS has the number of each frame, by its name. */
static pipit_status read_animation(pipit_sheet *sheet, const char *name, const json_t *frames,
                                   const json_t *numbers) {
  if (!json_array_size(frames)) return PIPIT_OK;
  pipit_status status =
      pipit_sheet_add_tag(sheet, (pipit_tag){.name = keep(sheet, name), .is_list = true});
  for (size_t i = 0; status == PIPIT_OK && i < json_array_size(frames); i++) {
    const char *const frame = json_string_value(json_array_get(frames, i));
    uint32_t number = 0;
    if (!frame || !get_count(numbers, frame, &number))
      return pipit_fail_at(0, "the animation \"%.80s\" has the unknown frame \"%.80s\"", name,
                           frame ? frame : "");
    status = pipit_sheet_tag_frames(sheet, number, number, sheet->frames.count);
  }
  return status;
}

/* TexturePacker's lists of frames, by name. */
static pipit_status read_animations(pipit_sheet *sheet, json_t *animations) {
  json_t *const numbers = json_object();
  for (uint32_t i = sheet->frames.count; animations && i--;)
    if (sheet->frames.items[i].name)
      json_object_set_new(numbers, sheet->frames.items[i].name, json_integer(i));
  pipit_status status = PIPIT_OK;
  for (void *at = json_object_iter(animations); status == PIPIT_OK && at;
       at = json_object_iter_next(animations, at))
    status = read_animation(sheet, json_object_iter_key(at), json_object_iter_value(at), numbers);
  json_decref(numbers);
  return status;
}

pipit_status pipit_packed_read(const uint8_t *file, size_t length, pipit_packed *packed) {
  pipit_sheet *const sheet = &packed->sheet;
  json_t *root = NULL;
  pipit_status status = pipit_json_parse(file, length, &root);
  const json_t *const meta = json_object_get(root, "meta");
  if (status == PIPIT_OK) status = read_pages(packed, root);
  if (status == PIPIT_OK && !sheet->frames.count) status = pipit_fail_at(0, "there are no frames");
  if (status == PIPIT_OK) status = read_each(sheet, json_object_get(meta, "frameTags"), read_tag);
  if (status == PIPIT_OK) status = read_each(sheet, json_object_get(meta, "slices"), read_slice);
  if (status == PIPIT_OK) status = read_animations(sheet, json_object_get(root, "animations"));
  json_decref(root);
  return status;
}

static pipit_status check_cutout(const pipit_packed *packed, uint32_t frame,
                                 const pipit_image *pages) {
  const pipit_cutout *const cutout = &packed->cutouts.items[frame];
  const pipit_pixel_rect source = cutout->source;
  const pipit_size page = pages[cutout->page].size;
  if (source.x >= 0 && source.y >= 0 &&
      source.x + (cutout->turned ? source.height : source.width) <= page.width &&
      source.y + (cutout->turned ? source.width : source.height) <= page.height)
    return PIPIT_OK;
  const char *const name = packed->sheet.frames.items[frame].name;
  return pipit_fail_at(0, "frame %u, \"%.80s\", lies outside its image, which is %dx%d", frame,
                       name ? name : "", page.width, page.height);
}

static void paste(const pipit_cutout *cutout, const pipit_image *page, pipit_pixel_rect area,
                  const pipit_image *atlas) {
  const pipit_pixel_rect source = cutout->source;
  const pipit_pixel_rect shown =
      pipit_clip_to((pipit_size){area.width, area.height},
                    (pipit_pixel_rect){cutout->x, cutout->y, source.width, source.height});
  for (int32_t y = shown.y; y < shown.y + shown.height; y++)
    for (int32_t x = shown.x; x < shown.x + shown.width; x++) {
      const int32_t across = x - cutout->x, down = y - cutout->y;
      memcpy(pipit_pixel_at(atlas, area.x + x, area.y + y),
             cutout->turned
                 ? pipit_pixel_at(page, source.x + source.height - 1 - down, source.y + across)
                 : pipit_pixel_at(page, source.x + across, source.y + down),
             4);
    }
}

pipit_status pipit_packed_unpack(pipit_packed *packed, const pipit_image *pages) {
  pipit_sheet *const sheet = &packed->sheet;
  sheet->size = pages[0].size;
  pipit_status status = PIPIT_OK;
  for (uint32_t i = 0; status == PIPIT_OK && i < sheet->frames.count; i++)
    status = check_cutout(packed, i, pages);
  if (status == PIPIT_OK) status = pipit_sheet_make_atlas(sheet);
  for (uint32_t i = 0; status == PIPIT_OK && i < sheet->frames.count; i++) {
    const pipit_cutout *const cutout = &packed->cutouts.items[i];
    paste(cutout, &pages[cutout->page], sheet->frames.items[i].area, &sheet->atlas);
  }
  return status;
}

void pipit_packed_release(pipit_packed *packed) {
  pipit_sheet_release(&packed->sheet);
  free(packed->pages.items);
  free(packed->cutouts.items);
  *packed = (pipit_packed){0};
}
