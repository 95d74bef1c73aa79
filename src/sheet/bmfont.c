#include "sheet/bmfont.h"

#include "format/number.h"
#include "sheet/bmfont_syntax.h"

#include <stdlib.h>

#define REQUIRED INT32_MIN

/* Large files are not parsed only to be turned down. */
#define ALWAYS_PARSED (1 << 16)

pipit_status pipit_bmfont_recognize(const uint8_t *file, size_t length, bool *out) {
  *out = false;
  if (length > ALWAYS_PARSED && !memmem(file, ALWAYS_PARSED, "<font", 5)) return PIPIT_OK;
  pipit_arena arena = {0};
  const pipit_element *root = NULL;
  const pipit_status status = pipit_xml_parse(file, length, &arena, &root);
  *out = status == PIPIT_OK && !strcmp(root->name, "font") && pipit_element_child(root, "common");
  pipit_arena_free(&arena);
  return status;
}

/* An entry whose fields are being read.  The first failure stays. */
typedef struct {
  const pipit_element *element;
  pipit_status status;
} entry;

/* Some programs write fractions. */
static int32_t field(entry *from, const char *name, int32_t least, int32_t most, int32_t fallback) {
  const pipit_element *const element = from->element;
  const char *const text = pipit_element_get(element, name, "");
  double number = 0;
  if (!*text && fallback != REQUIRED) return fallback;
  if (pipit_parse_number(text, &number) && number >= least && number <= most)
    return (int32_t)lround(number);
  if (from->status != PIPIT_OK) return 0;
  from->status =
      *text ? pipit_fail_at(element->line, "%s has %s=%.20s; expected a number from %d to %d",
                            element->name, name, text, least, most)
            : pipit_fail_at(element->line, "%s has no %s", element->name, name);
  return 0;
}

static int32_t distance(entry *from, const char *name, int32_t fallback) {
  return field(from, name, INT16_MIN, INT16_MAX, fallback);
}

static uint32_t character(entry *from, const char *name) {
  return (uint32_t)field(from, name, -1, INT32_MAX, REQUIRED);
}

static uint64_t pair(uint32_t left, uint32_t right) { return (uint64_t)left << 32 | right; }

static void read_page(entry *from, pipit_bmfont *font) {
  const uint32_t id = (uint32_t)field(from, "id", 0, PIPIT_MAX_BMFONT_PAGES - 1, REQUIRED);
  while (font->pages.count <= id) PIPIT_PUSH(font->pages, (pipit_bmfont_page){0});
  const char *const name = pipit_element_get(from->element, "file", "");
  font->pages.items[id].name = pipit_arena_text(&font->arena, name, strlen(name));
}

static void read_glyph(entry *from, pipit_bmfont *font) {
  pipit_bmfont_glyph glyph = {.character = character(from, "id"), .line = from->element->line};
  glyph.source.x = distance(from, "x", REQUIRED);
  glyph.source.y = distance(from, "y", REQUIRED);
  glyph.source.width = field(from, "width", 0, PIPIT_MAX_BMFONT_GLYPH, REQUIRED);
  glyph.source.height = field(from, "height", 0, PIPIT_MAX_BMFONT_GLYPH, REQUIRED);
  glyph.x = distance(from, "xoffset", 0);
  glyph.y = distance(from, "yoffset", 0);
  glyph.advance = distance(from, "xadvance", REQUIRED);
  glyph.page = (uint32_t)field(from, "page", 0, PIPIT_MAX_BMFONT_PAGES - 1, 0);
  glyph.channels = field(from, "chnl", 0, 255, 15);
  PIPIT_PUSH(font->characters, (pipit_ranked){glyph.character, font->glyphs.count});
  PIPIT_PUSH(font->glyphs, glyph);
}

static void read_kerning(entry *from, pipit_bmfont *font) {
  const uint32_t left = character(from, "first"), right = character(from, "second");
  const int32_t amount = distance(from, "amount", REQUIRED);
  PIPIT_PUSH(font->kerning, (pipit_ranked){pair(left, right), (uint32_t)amount});
}

static pipit_status read_entry(const pipit_element *element, void *context) {
  pipit_bmfont *const font = context;
  if (font->glyphs.count + font->kerning.count > PIPIT_MAX_BMFONT_ENTRIES)
    return pipit_fail_at(element->line, "there are more glyphs and pairs than the limit of %d",
                         PIPIT_MAX_BMFONT_ENTRIES);
  entry from = {element, PIPIT_OK};
  if (!strcmp(element->name, "char")) {
    read_glyph(&from, font);
  } else if (!strcmp(element->name, "kerning")) {
    read_kerning(&from, font);
  } else if (!strcmp(element->name, "page")) {
    read_page(&from, font);
  } else if (!strcmp(element->name, "info")) {
    font->size = abs(field(&from, "size", -4096, 4096, 0));
  } else if (!strcmp(element->name, "common")) {
    font->line_height = field(&from, "lineHeight", 1, 4096, REQUIRED);
    font->base = distance(&from, "base", font->line_height);
    font->shares_channels = field(&from, "packed", 0, 1, 0);
  }
  return from.status;
}

static pipit_status check_whole(const pipit_bmfont *font) {
  if (!font->line_height) return pipit_fail_at(0, "not a BMFont, or cut off: it has no lineHeight");
  if (!font->glyphs.count) return pipit_fail_at(0, "the font has no glyphs; it may be cut off");
  for (uint32_t i = 0; i < font->pages.count; i++)
    if (!font->pages.items[i].name) return pipit_fail_at(0, "page %u is not listed", i);
  for (uint32_t i = 0; i < font->glyphs.count; i++) {
    const pipit_bmfont_glyph *const glyph = &font->glyphs.items[i];
    if (glyph->page >= font->pages.count)
      return pipit_fail_at(glyph->line, "char %d is on page %u, which is not listed",
                           (int32_t)glyph->character, glyph->page);
  }
  return PIPIT_OK;
}

pipit_status pipit_bmfont_read(const uint8_t *file, size_t length, pipit_bmfont *font) {
  if (length > PIPIT_MAX_BMFONT_FILE)
    return pipit_fail_at(0, "larger than the limit of %d MiB", PIPIT_MAX_BMFONT_FILE >> 20);
  const pipit_status status = pipit_bmfont_scan(file, length, read_entry, font);
  if (status != PIPIT_OK) return status;
  if (!font->size) font->size = font->line_height;
  pipit_ranking scratch = {0};
  pipit_sort(&font->characters, &scratch);
  pipit_sort(&font->kerning, &scratch);
  free(scratch.items);
  return check_whole(font);
}

static bool is_mask(const pipit_image *image) {
  for (size_t at = 0; at < pipit_image_bytes(image->size); at += 4) {
    const uint8_t *const pixel = image->pixels + at;
    if (pixel[3] != 255 || pixel[0] != pixel[1] || pixel[0] != pixel[2]) return false;
  }
  return true;
}

pipit_status pipit_bmfont_set_pages(pipit_bmfont *font, const pipit_image *images) {
  /* Padding may hang over the edge, but a glyph that is wholly outside means the wrong image. */
  for (uint32_t i = 0; i < font->glyphs.count; i++) {
    const pipit_bmfont_glyph *const glyph = &font->glyphs.items[i];
    const pipit_size page = images[glyph->page].size;
    const pipit_pixel_rect inside = pipit_clip_to(page, glyph->source);
    if (glyph->source.width && glyph->source.height && !(inside.width && inside.height))
      return pipit_fail_at(glyph->line, "char %d lies outside its page, which is %dx%d",
                           (int32_t)glyph->character, page.width, page.height);
  }
  for (uint32_t i = 0; i < font->pages.count; i++) {
    pipit_bmfont_page *const page = &font->pages.items[i];
    const pipit_status status = pipit_blank_image(images[i].size, &page->image);
    if (status != PIPIT_OK) return status;
    memcpy(page->image.pixels, images[i].pixels, pipit_image_bytes(images[i].size));
    page->is_mask = is_mask(&page->image);
  }
  return PIPIT_OK;
}

void pipit_bmfont_release(pipit_bmfont *font) {
  for (uint32_t i = 0; i < font->pages.count; i++) free(font->pages.items[i].image.pixels);
  free(font->pages.items);
  free(font->glyphs.items);
  free(font->characters.items);
  free(font->kerning.items);
  pipit_arena_free(&font->arena);
  *font = (pipit_bmfont){0};
}

/* The last with KEY, so that an entry that was added to a file overrides an earlier one. */
static const pipit_ranked *search(const pipit_ranking *list, uint64_t key) {
  uint32_t low = 0, high = list->count;
  while (low < high) {
    const uint32_t middle = (low + high) / 2;
    if (key < list->items[middle].key)
      high = middle;
    else
      low = middle + 1;
  }
  return low && list->items[low - 1].key == key ? &list->items[low - 1] : NULL;
}

const pipit_bmfont_glyph *pipit_bmfont_find(const pipit_bmfont *font, uint32_t character) {
  const pipit_ranked *const found = search(&font->characters, character);
  return found ? &font->glyphs.items[found->id] : NULL;
}

int32_t pipit_bmfont_kerning(const pipit_bmfont *font, uint32_t left, uint32_t right) {
  const pipit_ranked *const found = search(&font->kerning, pair(left, right));
  return found ? (int32_t)found->id : 0;
}

/* The channel that holds GLYPH's alpha and nothing else, or -1 if it has colours. */
static int mask_channel(const pipit_bmfont *font, const pipit_bmfont_glyph *glyph) {
  static const int32_t bits[4] = {4, 2, 1, 8};
  for (int channel = 0; font->shares_channels && channel < 4; channel++)
    if (glyph->channels == bits[channel]) return channel;
  return font->pages.items[glyph->page].is_mask ? 0 : -1;
}

void pipit_bmfont_pixel(const pipit_bmfont *font, const pipit_bmfont_glyph *glyph, int32_t x,
                        int32_t y, uint8_t out[4]) {
  const pipit_image *const page = &font->pages.items[glyph->page].image;
  x += glyph->source.x;
  y += glyph->source.y;
  memset(out, 0, 4);
  if (x < 0 || y < 0 || x >= page->size.width || y >= page->size.height) return;
  const uint8_t *const pixel = pipit_pixel_at(page, x, y);
  const int channel = mask_channel(font, glyph);
  memcpy(out, channel < 0 ? pixel : (const uint8_t[4]){255, 255, 255, pixel[channel]}, 4);
}
