/* shape.c: shapes, for Scheme.

   A paint is a colour, or the bytes of a pipit_gradient.  A manner packs a join, a cap, crispness
   and the even-odd rule, two bits each, lowest first. */
#include "bind/primitive.h"
#include "bind/runtime.h"

static pipit_brush to_brush(SCM paint, SCM width, SCM manner, pipit_gradient *gradient) {
  const uint8_t bits = scm_to_uint8(manner);
  pipit_brush brush = {.color = PIPIT_WHITE,
                       .width = pipit_to_float(width),
                       .join = (bits & 3) % PIPIT_JOINS,
                       .cap = (bits >> 2 & 3) % PIPIT_CAPS,
                       .crisp = bits >> 4 & 1,
                       .even_odd = bits >> 6 & 1};
  if (scm_is_bytevector(paint))
    brush.gradient = memcpy(gradient, pipit_to_bytes(paint, sizeof *gradient), sizeof *gradient);
  else
    brush.color = pipit_to_color(paint);
  return brush;
}

PRIMITIVE(draw_box, "%draw-box!", 8,
          (SCM x, SCM y, SCM width, SCM height, SCM radius, SCM paint, SCM stroke, SCM manner),
          "Fill a rectangle with corners of RADIUS, or if STROKE is above 0, outline it.") {
  pipit_gradient gradient;
  const pipit_brush brush = to_brush(paint, stroke, manner, &gradient);
  pipit_check(pipit_draw_box(&pipit_runtime_get()->rasterizer, pipit_runtime_gfx(),
                             pipit_to_rect(x, y, width, height), pipit_to_float(radius), &brush));
  return SCM_UNSPECIFIED;
}

PRIMITIVE(draw_path, "%draw-path!", 4, (SCM path, SCM paint, SCM stroke, SCM manner),
          "Fill the f32vector PATH, or if STROKE is above 0, outline it.") {
  pipit_gradient gradient;
  const pipit_brush brush = to_brush(paint, stroke, manner, &gradient);
  const size_t length = scm_c_bytevector_length(path);
  pipit_check(pipit_draw_path(&pipit_runtime_get()->rasterizer, pipit_runtime_gfx(),
                              pipit_to_floats(path), length / sizeof(float), &brush));
  scm_remember_upto_here_1(path);
  return SCM_UNSPECIFIED;
}
