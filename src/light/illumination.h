/* illumination.h: the light in one view.  It is drawn on a light map before the view's quads, which
   are then multiplied by it.

   The map has a texel for each unit of the game's screen, so its cost does not grow with the
   window.  Begin, add the lights, add the casters, shine, draw the view, and end. */
#pragma once

#include "gfx/gfx.h"
#include "light/casters.h"
#include "light/hull.h"
#include "light/passes.h"

/* A light in its own coordinates.  Scheme writes this as an f32vector. */
typedef struct {
  pipit_color color; /* Its alpha is the intensity, and may be over 1. */
  float radius;      /* Negative for ambient light. */
  float falloff;
  float spread, feather; /* The angle of its cone about the x axis, and the part that fades. */
  float elevation;
  float softness; /* The radius of its source.  Negative if it casts no shadows. */
} pipit_lamp;

/* A lamp on the light map. */
typedef struct {
  pipit_lamp lamp;
  pipit_point center;
  pipit_affine to_disc;
  pipit_hull hull;
} pipit_light;

/* A zeroed one is ready. */
typedef struct {
  pipit_size size;
  pipit_affine to_texels; /* From the frame's pixels. */
  pipit_color ambient;
  PIPIT_ARRAY(pipit_light) lights;
  pipit_bounds shaded; /* Nothing outside this casts a shadow that shows. */
  pipit_casters casters;
  pipit_passes passes;
  uint64_t lights_drawn, shadows_drawn;
} pipit_illumination;

/* Starts on GFX's current view, in the dark. */
void pipit_illumination_begin(pipit_illumination *self, const pipit_gfx *gfx);

/* Adds LAMP, placed and tinted by PEN. */
void pipit_illumination_add(pipit_illumination *self, const pipit_pen *pen, pipit_lamp lamp);

/* Stores what of the coordinates that TO_PIXELS starts from may cast shadows.  Returns false if
   none may. */
bool pipit_illumination_shaded(const pipit_illumination *self, pipit_affine to_pixels,
                               pipit_bounds *out);

/* Draws the light map, and has GFX's view drawn in its light.  Normal maps count if EMBOSSED. */
pipit_status pipit_illumination_shine(pipit_illumination *self, pipit_gfx *gfx, bool embossed);

/* Has the rest of GFX's view drawn unlit. */
void pipit_illumination_end(pipit_gfx *gfx);

/* Needs the context that it has drawn in, if it has.  Leaves SELF zeroed. */
void pipit_illumination_release(pipit_illumination *self);
