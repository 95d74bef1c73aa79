/* style.h: what all the quads of one draw call share: a target, a shader, a clip and a gradient.

   Positions are in the pixels of the frame, or of a canvas, with y pointing down. */
#pragma once

#include "gfx/shader.h"

#define PIPIT_MAX_CLIP_EDGES 8
#define PIPIT_MAX_STOPS 16

typedef struct {
  pipit_texture texture; /* "None" for the window. */
  pipit_pixel_rect area; /* Which pixels it holds. */
  pipit_point pixels_per_unit;
} pipit_target;

/* It has no padding, and its unused edges are zero, so that two can be compared as bytes. */
typedef struct {
  pipit_target target;
  pipit_shader shader;
  uint32_t lit;      /* Quads that are blended by alpha take light from the batch's light map. */
  pipit_bounds clip; /* Whole pixels, within the target. */
  uint32_t edge_count;
  float edges[PIPIT_MAX_CLIP_EDGES][3]; /* Only where each has a x + b y + c >= 0 is drawn. */
} pipit_style;

typedef struct {
  pipit_affine space; /* In it, a linear gradient runs along x, and a radial one outwards, to 1. */
  uint32_t radial;
  uint32_t count; /* With no stops it is white. */
  float stops[PIPIT_MAX_STOPS];
  float colors[PIPIT_MAX_STOPS][4]; /* Premultiplied. */
} pipit_gradient;

/* The style that draws on all of TARGET. */
pipit_style pipit_style_of(pipit_target target);

/* Confines STYLE to where BOX takes the unit square.  Past two turned boxes, to BOX's bounds. */
void pipit_style_clip(pipit_style *style, pipit_affine box);
