/* sheet.c: the files of sprite sheets and bitmap fonts, for Scheme.

   FILE is a bytevector, and PAGES a list of (WIDTH HEIGHT PIXELS).  What cannot be read gives
   #(CAUSE LINE), where LINE may be #f.  A sheet is (SIZE REPEAT ATLAS FRAMES TAGS LISTS
   SLICE-KEYS). */
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "sheet/aseprite.h"
#include "sheet/bmfont.h"
#include "sheet/gif.h"
#include "sheet/packed.h"

#define MAX_PAGES PIPIT_MAX_SHEET_PAGES
_Static_assert(PIPIT_MAX_BMFONT_PAGES <= MAX_PAGES, "one array holds the pages of either");

static const uint8_t *bytes_of(SCM file) {
  return pipit_to_bytes(file, scm_c_bytevector_length(file));
}

static SCM refusal(void) {
  const uint32_t line = pipit_last_error_line();
  return scm_vector(
      scm_list_2(pipit_from_text(pipit_last_error()), line ? scm_from_uint32(line) : SCM_BOOL_F));
}

static void to_pages(SCM pages, uint32_t count, pipit_image out[MAX_PAGES]) {
  for (uint32_t i = 0; i < count; i++, pages = scm_cdr(pages)) {
    const SCM page = scm_car(pages);
    const pipit_size size = pipit_to_size(scm_car(page), scm_cadr(page));
    out[i] = (pipit_image){size, pipit_to_bytes(scm_caddr(page), pipit_image_bytes(size))};
  }
}

static SCM from_area(pipit_pixel_rect area) {
  return scm_list_4(scm_from_int32(area.x), scm_from_int32(area.y), scm_from_int32(area.width),
                    scm_from_int32(area.height));
}

static SCM from_pivot(bool present, pipit_point pivot) {
  return present ? scm_list_2(scm_from_double(pivot.x), scm_from_double(pivot.y)) : SCM_BOOL_F;
}

static SCM from_frame(const pipit_sheet_frame *frame) {
  return scm_list_4(frame->name ? pipit_from_text(frame->name) : SCM_BOOL_F, from_area(frame->area),
                    scm_from_uint32(frame->milliseconds),
                    from_pivot(frame->has_pivot, frame->pivot));
}

static SCM from_tag(const pipit_sheet *sheet, const pipit_tag *tag) {
  SCM frames = SCM_EOL;
  for (uint32_t i = tag->count; i--;)
    frames = scm_cons(scm_from_uint32(sheet->tagged.items[tag->first + i]), frames);
  return scm_list_4(pipit_from_text(tag->name), frames, scm_from_uint32(tag->direction),
                    scm_from_uint32(tag->repeat));
}

static SCM from_sheet(const pipit_sheet *sheet) {
  SCM frames = SCM_EOL, tags = SCM_EOL, lists = SCM_EOL, keys = SCM_EOL, name = SCM_BOOL_F;
  for (uint32_t i = sheet->frames.count; i--;)
    frames = scm_cons(from_frame(&sheet->frames.items[i]), frames);
  for (uint32_t i = sheet->tags.count; i--;) {
    SCM *const kind = sheet->tags.items[i].is_list ? &lists : &tags;
    *kind = scm_cons(from_tag(sheet, &sheet->tags.items[i]), *kind);
  }
  for (uint32_t i = sheet->slice_keys.count; i--;) {
    const pipit_slice_key *const key = &sheet->slice_keys.items[i];
    if (scm_is_false(name) || key->name != key[1].name)
      name = scm_string_to_symbol(pipit_from_text(key->name));
    keys = scm_cons(scm_list_5(name, scm_from_uint32(key->frame), from_area(key->bounds),
                               key->has_center ? from_area(key->center) : SCM_BOOL_F,
                               from_pivot(key->has_pivot, key->pivot)),
                    keys);
  }
  const pipit_size size = sheet->atlas.size;
  const SCM pixels = pipit_from_bytes(sheet->atlas.pixels, pipit_image_bytes(size));
  return scm_list_n(
      scm_list_2(scm_from_int32(sheet->size.width), scm_from_int32(sheet->size.height)),
      scm_from_uint32(sheet->repeat),
      scm_list_3(scm_from_int32(size.width), scm_from_int32(size.height), pixels), frames, tags,
      lists, keys, SCM_UNDEFINED);
}

static void release_sheet(void *sheet) { pipit_sheet_release(sheet); }
static void release_packed(void *packed) { pipit_packed_release(packed); }
static void release_font(void *font) { pipit_bmfont_release(font); }

/* Until the matching finish, OBJECT is released even if there is an error. */
static void hold(void (*release)(void *), void *object) {
  scm_dynwind_begin(0);
  scm_dynwind_unwind_handler(release, object, SCM_F_WIND_EXPLICITLY);
}

static SCM finish(SCM result, SCM file, SCM pages) {
  scm_dynwind_end();
  scm_remember_upto_here_2(file, pages);
  return result;
}

static SCM read_whole(pipit_status (*read)(const uint8_t *, size_t, pipit_sheet *), SCM file) {
  pipit_sheet sheet = {0};
  hold(release_sheet, &sheet);
  const pipit_status status = read(bytes_of(file), scm_c_bytevector_length(file), &sheet);
  return finish(status == PIPIT_OK ? from_sheet(&sheet) : refusal(), file, SCM_EOL);
}

static SCM recognize(pipit_status (*test)(const uint8_t *, size_t, bool *), SCM file) {
  bool known = false;
  const pipit_status status = test(bytes_of(file), scm_c_bytevector_length(file), &known);
  scm_remember_upto_here_1(file);
  return status == PIPIT_OK ? scm_from_bool(known) : refusal();
}

PRIMITIVE(read_aseprite, "%read-aseprite", 1, (SCM file), "Return the sheet in FILE.") {
  return read_whole(pipit_aseprite_read, file);
}

PRIMITIVE(read_animated_gif, "%read-animated-gif", 1, (SCM file),
          "Return the sheet in FILE, or #f if it is not an animated GIF.") {
  return pipit_is_animated_gif(bytes_of(file), scm_c_bytevector_length(file))
             ? read_whole(pipit_gif_read, file)
             : SCM_BOOL_F;
}

PRIMITIVE(is_packed_sheet, "%packed-sheet?", 1, (SCM file),
          "Return true if the JSON FILE is meant as a sheet.") {
  return recognize(pipit_packed_recognize, file);
}

PRIMITIVE(read_packed_sheet, "%read-packed-sheet", 2, (SCM file, SCM pages),
          "Return the sheet in the JSON FILE, or if PAGES is #f the names of its pages.") {
  pipit_packed packed = {0};
  hold(release_packed, &packed);
  if (pipit_packed_read(bytes_of(file), scm_c_bytevector_length(file), &packed) != PIPIT_OK)
    return finish(refusal(), file, pages);
  if (scm_is_false(pages)) {
    SCM names = SCM_EOL;
    for (uint32_t i = packed.pages.count; i--;)
      names = scm_cons(pipit_from_text(packed.pages.items[i]), names);
    return finish(names, file, pages);
  }
  pipit_image images[MAX_PAGES];
  to_pages(pages, packed.pages.count, images);
  const pipit_status status = pipit_packed_unpack(&packed, images);
  return finish(status == PIPIT_OK ? from_sheet(&packed.sheet) : refusal(), file, pages);
}

PRIMITIVE(is_bitmap_font, "%bitmap-font?", 1, (SCM file),
          "Return true if the XML FILE is meant as a font.") {
  return recognize(pipit_bmfont_recognize, file);
}

PRIMITIVE(open_bitmap_font, "%open-bitmap-font", 3, (SCM file, SCM pages, SCM linear),
          "Return the handle of the BMFont in FILE, or if PAGES is #f the names of its pages.") {
  pipit_typesetter *const typesetter = &pipit_runtime_get()->typesetter;
  pipit_bmfont font = {0};
  hold(release_font, &font);
  if (pipit_bmfont_read(bytes_of(file), scm_c_bytevector_length(file), &font) != PIPIT_OK)
    return finish(refusal(), file, pages);
  if (scm_is_false(pages)) {
    SCM names = SCM_EOL;
    for (uint32_t i = font.pages.count; i--;)
      names = scm_cons(pipit_from_text(font.pages.items[i].name), names);
    return finish(names, file, pages);
  }
  pipit_image images[MAX_PAGES];
  to_pages(pages, font.pages.count, images);
  pipit_font_handle handle = {0};
  pipit_status status = pipit_bmfont_set_pages(&font, images);
  if (status == PIPIT_OK)
    status =
        pipit_typesetter_add(typesetter, pipit_font_adopt(&font, scm_is_true(linear)), &handle);
  return finish(status == PIPIT_OK ? scm_from_uint32(handle.id) : refusal(), file, pages);
}
