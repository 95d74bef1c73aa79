/* shape.h: smooth shapes, drawn through the current pen in the same batches as sprites.

   Boxes, circles and single lines are one quad each, whose coverage the GPU works out.  All else is
   a path, which FreeType turns into spans; so a shape may be concave or cross itself, and a
   translucent stroke is never darker where it overlaps. */
#pragma once

#include "gfx/gfx.h"

#define PIPIT_MAX_PATH_STEPS 4096

typedef enum { PIPIT_JOIN_MITER, PIPIT_JOIN_ROUND, PIPIT_JOIN_BEVEL, PIPIT_JOINS } pipit_join;
typedef enum { PIPIT_CAP_BUTT, PIPIT_CAP_ROUND, PIPIT_CAP_SQUARE, PIPIT_CAPS } pipit_cap;

typedef struct {
  pipit_color color;
  const pipit_gradient *gradient; /* May be null.  Its space is in the pen's coordinates. */
  float width;                    /* Of the stroke; with none, the shape is filled. */
  pipit_join join;
  pipit_cap cap;
  bool crisp;
  bool even_odd;
} pipit_brush;

/* A path is an array of floats: each step is one of these, followed by its points' x and y. */
enum { PIPIT_PATH_MOVE, PIPIT_PATH_LINE, PIPIT_PATH_CURVE, PIPIT_PATH_CLOSE };

/* Working memory.  A zeroed one is ready. */
typedef struct {
  struct FT_LibraryRec_ *library;
  struct FT_StrokerRec_ *stroker;
} pipit_rasterizer;

void pipit_rasterizer_release(pipit_rasterizer *rasterizer);

/* Draws RECT with corners of RADIUS. */
pipit_status pipit_draw_box(pipit_rasterizer *rasterizer, pipit_gfx *gfx, pipit_rect rect,
                            float radius, const pipit_brush *brush);

/* Draws the COUNT floats of PATH. */
pipit_status pipit_draw_path(pipit_rasterizer *rasterizer, pipit_gfx *gfx, const float *path,
                             size_t count, const pipit_brush *brush);
