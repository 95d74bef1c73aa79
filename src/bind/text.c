/* text.c: fonts and text, for Scheme.  FONTS is a list of handles, and a SIZE or a WIDTH may
   be #f.  A STYLE is from %text-style.  COLORS is one colour, or a u32vector with the end and the
   colour of each run. */
#include "bind/text.h"
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "text/caret.h"
#include "text/shaper.h"
#include "text/unicode.h"

#include <stdlib.h>

PRIMITIVE(default_font_file, "%default-font-file", 1, (SCM mono),
          "Return the name of the default font's file, or of the MONO one's.") {
  return pipit_from_text(scm_is_true(mono) ? PIPIT_MONO_FONT : PIPIT_SANS_FONT);
}

PRIMITIVE(open_font, "%open-font", 1, (SCM file),
          "Return the handle of the font in the bytevector FILE, or a string that says why not.") {
  const size_t length = scm_c_bytevector_length(file);
  pipit_typesetter *const typesetter = &pipit_runtime_get()->typesetter;
  pipit_font_handle font;
  const pipit_status status =
      pipit_typesetter_open(typesetter, pipit_to_bytes(file, length), length, &font);
  scm_remember_upto_here_1(file);
  return status == PIPIT_OK ? scm_from_uint32(font.id) : pipit_from_text(pipit_last_error());
}

PRIMITIVE(close_font, "%close-font!", 1, (SCM handle), "Free the font HANDLE.") {
  const pipit_font_handle font = {scm_to_uint32(handle)};
  pipit_typesetter_close(&pipit_runtime_get()->typesetter, font);
  return SCM_UNSPECIFIED;
}

static const pipit_font *to_font(SCM handle) {
  const pipit_font *const font = pipit_typesetter_font(&pipit_runtime_get()->typesetter,
                                                       (pipit_font_handle){scm_to_uint32(handle)});
  if (!font) pipit_raise("stale font");
  return font;
}

PRIMITIVE(font_facts, "%font-facts", 1, (SCM handle),
          "Return (NATURAL-SIZE GLYPH-COUNT) of the font HANDLE.") {
  const pipit_font *const font = to_font(handle);
  return scm_list_2(scm_from_int32((int32_t)pipit_font_natural_size(font)),
                    scm_from_uint32(pipit_font_glyph_count(font)));
}

PRIMITIVE(layouts_made, "%layouts-made", 0, (void), "Return how many texts have been shaped.") {
  return scm_from_uint64(pipit_runtime_get()->typesetter.layouts_made);
}

PRIMITIVE(shaper_calls, "%shaper-calls", 1, (SCM handle),
          "Return how often HarfBuzz has been called for the font HANDLE.") {
  const pipit_shaper *const shaper = to_font(handle)->shaper;
  return scm_from_uint64(shaper ? shaper->calls : 0);
}

/* A style as Scheme keeps it.  That may put any bits in it, so it holds no pointer. */
typedef struct {
  pipit_font_handle fonts[PIPIT_MAX_FONTS];
  uint32_t font_count;
  float size, width, line_spacing;
  uint32_t crisp, align;
} packed_style;

static packed_style pack_style(SCM fonts, SCM size, SCM width, SCM line_spacing, SCM crisp) {
  packed_style style = {.width = scm_is_true(width) ? pipit_to_float(width) : INFINITY,
                        .line_spacing = pipit_to_float(line_spacing),
                        .crisp = scm_is_true(crisp)};
  /* Having no font is refused further on. */
  const pipit_font *const first = scm_is_null(fonts) ? NULL : to_font(scm_car(fonts));
  for (; !scm_is_null(fonts); fonts = scm_cdr(fonts)) {
    if (style.font_count == PIPIT_MAX_FONTS) pipit_raise("too many fonts");
    style.fonts[style.font_count++].id = scm_to_uint32(scm_car(fonts));
  }
  style.size = first && scm_is_false(size) ? pipit_font_natural_size(first) : pipit_to_float(size);
  style.crisp |= first && first->pixelated;
  return style;
}

PRIMITIVE(text_style, "%text-style", 6,
          (SCM fonts, SCM size, SCM width, SCM line_spacing, SCM crisp, SCM align),
          "Return these as one value, which is good while FONTS are.") {
  packed_style style = pack_style(fonts, size, width, line_spacing, crisp);
  style.align = (uint32_t)scm_to_unsigned_integer(align, 0, PIPIT_ALIGNMENTS - 1);
  return pipit_from_bytes(&style, sizeof style);
}

/* Raises no error, if STRING is one. */
static pipit_status lay_out(pipit_typesetter *typesetter, SCM string, const packed_style *packed,
                            const pipit_layout **out) {
  if (packed->font_count > PIPIT_MAX_FONTS)
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "too many fonts");
  pipit_text_style style = {.font_count = packed->font_count,
                            .size = packed->size,
                            .width = packed->width,
                            .line_spacing = packed->line_spacing,
                            .crisp = packed->crisp};
  for (uint32_t i = 0; i < style.font_count; i++)
    if (!(style.fonts[i] = pipit_typesetter_font(typesetter, packed->fonts[i])))
      return pipit_fail(PIPIT_ERROR_ARGUMENT, "stale font");

  /* Most texts are short, and for those malloc would be much of the cost. */
  uint32_t few[64];
  size_t length = scm_c_string_length(string);
  if (length <= PIPIT_COUNT_OF(few) && scm_is_eq(scm_string_bytes_per_char(string), SCM_INUM1)) {
    const char *const latin_1 = scm_i_string_chars(string);
    for (size_t i = 0; i < length; i++) few[i] = (unsigned char)latin_1[i];
    scm_remember_upto_here_1(string);
    return pipit_typeset(typesetter, few, length, &style, out);
  }
  scm_t_wchar *const text = scm_to_utf32_stringn(string, &length);
  const pipit_status status =
      pipit_typeset(typesetter, (const uint32_t *)text, length, &style, out);
  free(text);
  return status;
}

static const pipit_layout *to_layout(SCM string, SCM fonts, SCM size, SCM width, SCM line_spacing,
                                     SCM crisp) {
  const packed_style style = pack_style(fonts, size, width, line_spacing, crisp);
  const pipit_layout *layout = NULL;
  pipit_check(lay_out(&pipit_runtime_get()->typesetter, string, &style, &layout));
  return layout;
}

PRIMITIVE(measure_text, "%measure-text", 6,
          (SCM string, SCM fonts, SCM size, SCM width, SCM line_spacing, SCM crisp),
          "Return (WIDTH . HEIGHT) of STRING.") {
  const pipit_layout *const layout = to_layout(string, fonts, size, width, line_spacing, crisp);
  const pipit_point extent = {layout->width, layout->height};
  return scm_cons(scm_from_double(extent.x), scm_from_double(extent.y));
}

/* The contents of OBJECT, if that is a bytevector of at least SIZE bytes in words; or else null. */
static const void *words_of(SCM object, size_t size) {
  return SCM_BYTEVECTOR_P(object) && SCM_BYTEVECTOR_LENGTH(object) >= size &&
                 (uintptr_t)SCM_BYTEVECTOR_CONTENTS(object) % _Alignof(uint32_t) == 0
             ? SCM_BYTEVECTOR_CONTENTS(object)
             : NULL;
}

pipit_status pipit_draw_string(pipit_runtime *runtime, SCM string, SCM colors, SCM style,
                               pipit_point at, bool centered) {
  const packed_style *const packed = words_of(style, sizeof *packed);
  const pipit_color_run *const runs = words_of(colors, sizeof *runs);
  if (!scm_is_string(string) || !packed || !(runs || SCM_I_INUMP(colors)))
    return pipit_fail(PIPIT_ERROR_ARGUMENT, "expected a string, its colours and a style");
  const pipit_color_run only = {0, runs ? 0 : (uint32_t)SCM_I_INUM(colors)};
  const pipit_text_look look = {at, centered, packed->align % PIPIT_ALIGNMENTS, runs ? runs : &only,
                                runs ? SCM_BYTEVECTOR_LENGTH(colors) / sizeof *runs : 1};
  const pipit_layout *layout = NULL;
  pipit_status status = lay_out(&runtime->typesetter, string, packed, &layout);
  if (status == PIPIT_OK)
    status = pipit_painter_draw(&runtime->painter, runtime->gfx, layout, &look);
  scm_remember_upto_here_2(colors, style);
  return status;
}

PRIMITIVE(draw_text, "%draw-text!", 5, (SCM string, SCM colors, SCM style, SCM x, SCM y),
          "Draw STRING in a box whose top left is at X and Y.") {
  const pipit_point at = {pipit_to_float(x), pipit_to_float(y)};
  pipit_runtime_gfx();
  pipit_check(pipit_draw_string(pipit_runtime_get(), string, colors, style, at, false));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(line_starts, "%line-starts", 5, (SCM string, SCM fonts, SCM size, SCM width, SCM crisp),
          "Return the index in STRING at which each of its lines starts.") {
  const pipit_layout *const layout = to_layout(string, fonts, size, width, scm_from_int(1), crisp);
  SCM starts = SCM_EOL;
  for (uint32_t i = layout->lines.count; i-- > 0;)
    starts = scm_cons(scm_from_uint32(layout->lines.items[i].start), starts);
  return starts;
}

PRIMITIVE(character_edges, "%character-edges", 4, (SCM string, SCM fonts, SCM size, SCM crisp),
          "Return an f32vector with the leading and the trailing x of each character of STRING.") {
  const pipit_text_style style =
      to_layout(string, fonts, size, SCM_BOOL_F, scm_from_int(1), crisp)->style;
  size_t length = scm_c_string_length(string);
  SCM edges = scm_make_f32vector(scm_from_size_t(2 * length), scm_from_int(0));
  pipit_edges *const out = pipit_to_bytes(edges, length * sizeof *out);
  scm_t_wchar *const text = scm_to_utf32_stringn(string, &length);
  pipit_find_edges((const uint32_t *)text, (uint32_t)length, &style, out);
  free(text);
  return edges;
}

PRIMITIVE(cluster_bounds, "%cluster-bounds", 1, (SCM string),
          "Return the indices in STRING, from 0 to its length, that split no cluster.") {
  size_t length = 0;
  scm_t_wchar *const text = scm_to_utf32_stringn(string, &length);
  SCM bounds = scm_list_1(SCM_INUM0);
  for (uint32_t at = 0; at < (uint32_t)length; bounds = scm_cons(scm_from_uint32(at), bounds))
    at = pipit_cluster_end((const uint32_t *)text, (uint32_t)length, at);
  free(text);
  return scm_reverse_x(bounds, SCM_EOL);
}
