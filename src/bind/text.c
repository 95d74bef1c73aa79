/* text.c: fonts and text, for Scheme.  FONTS is a list of handles, and a SIZE or a WIDTH may
   be #f. */
#include "bind/primitive.h"
#include "bind/runtime.h"
#include "text/caret.h"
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

static const pipit_layout *to_layout(SCM string, SCM fonts, SCM size, SCM width, SCM line_spacing,
                                     SCM crisp) {
  pipit_typesetter *const typesetter = &pipit_runtime_get()->typesetter;
  pipit_text_style style = {.width = scm_is_true(width) ? pipit_to_float(width) : INFINITY,
                            .line_spacing = pipit_to_float(line_spacing),
                            .crisp = scm_is_true(crisp)};
  for (; !scm_is_null(fonts); fonts = scm_cdr(fonts)) {
    if (style.font_count == PIPIT_MAX_FONTS) pipit_raise("too many fonts");
    style.fonts[style.font_count++] = to_font(scm_car(fonts));
  }
  const pipit_font *const first = style.fonts[0]; /* Having none is refused further on. */
  style.size = first && scm_is_false(size) ? pipit_font_natural_size(first) : pipit_to_float(size);
  style.crisp |= first && first->pixelated;

  size_t length = 0;
  scm_t_wchar *const text = scm_to_utf32_stringn(string, &length);
  const pipit_layout *layout = NULL;
  const pipit_status status =
      pipit_typeset(typesetter, (const uint32_t *)text, length, &style, &layout);
  free(text);
  pipit_check(status);
  return layout;
}

PRIMITIVE(measure_text, "%measure-text", 6,
          (SCM string, SCM fonts, SCM size, SCM width, SCM line_spacing, SCM crisp),
          "Return (WIDTH . HEIGHT) of STRING.") {
  const pipit_layout *const layout = to_layout(string, fonts, size, width, line_spacing, crisp);
  const pipit_point extent = {layout->width, layout->height};
  return scm_cons(scm_from_double(extent.x), scm_from_double(extent.y));
}

PRIMITIVE(draw_text, "%draw-text!", 10,
          (SCM string, SCM fonts, SCM size, SCM width, SCM line_spacing, SCM crisp, SCM x, SCM y,
           SCM align, SCM runs),
          "Draw STRING.  RUNS is a u32vector with the end and the colour of each run.") {
  const size_t run_count = scm_c_bytevector_length(runs) / sizeof(pipit_color_run);
  if (!run_count) pipit_raise("a text needs a colour");
  const pipit_text_look look = {
      .corner = {pipit_to_float(x), pipit_to_float(y)},
      .align = (pipit_align)scm_to_unsigned_integer(align, 0, PIPIT_ALIGNMENTS - 1),
      .runs = pipit_to_bytes(runs, run_count * sizeof(pipit_color_run)),
      .run_count = run_count};
  pipit_gfx *const gfx = pipit_runtime_gfx();
  const pipit_layout *const layout = to_layout(string, fonts, size, width, line_spacing, crisp);
  pipit_check(pipit_painter_draw(&pipit_runtime_get()->painter, gfx, layout, &look));
  scm_remember_upto_here_1(runs);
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
