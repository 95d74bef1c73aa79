/* math2d.h: rectangles, affine transforms and colours.  y points down. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  float x, y;
} pipit_point;

typedef struct {
  int32_t width, height;
} pipit_size;

typedef struct {
  float x, y, width, height;
} pipit_rect;

typedef struct {
  int32_t x, y, width, height;
} pipit_pixel_rect;

typedef struct {
  float left, top, right, bottom;
} pipit_bounds;

/* Maps (x, y) to (a x + c y + tx, b x + d y + ty). */
typedef struct {
  float a, b, c, d, tx, ty;
} pipit_affine;

/* Scale, then rotate, then move. */
typedef struct {
  float x, y, rotation, scale_x, scale_y;
} pipit_pose;

/* Straight alpha, each channel from 0 to 1. */
typedef struct {
  float red, green, blue, alpha;
} pipit_color;

#define PIPIT_IDENTITY ((pipit_affine){1, 0, 0, 1, 0, 0})
#define PIPIT_WHITE ((pipit_color){1, 1, 1, 1})

/* Unlike fminf and fmaxf, these compile to one instruction.  A NaN gives B. */
static inline float pipit_min(float a, float b) { return a < b ? a : b; }
static inline float pipit_max(float a, float b) { return a > b ? a : b; }

/* VALUE limited to the range from 0 to 1; a NaN gives 0. */
static inline float pipit_saturate(float value) { return pipit_min(pipit_max(value, 0), 1); }

static inline pipit_affine pipit_affine_from_pose(pipit_pose pose) {
  const bool turned = pose.rotation != 0;
  const float cosine = turned ? cosf(pose.rotation) : 1, sine = turned ? sinf(pose.rotation) : 0;
  return (pipit_affine){cosine * pose.scale_x,
                        sine * pose.scale_x,
                        -sine * pose.scale_y,
                        cosine * pose.scale_y,
                        pose.x,
                        pose.y};
}

static inline pipit_point pipit_affine_apply(pipit_affine m, float x, float y) {
  return (pipit_point){m.a * x + m.c * y + m.tx, m.b * x + m.d * y + m.ty};
}

/* INNER first, then OUTER. */
static inline pipit_affine pipit_affine_multiply(pipit_affine outer, pipit_affine inner) {
  const pipit_point origin = pipit_affine_apply(outer, inner.tx, inner.ty);
  return (pipit_affine){outer.a * inner.a + outer.c * inner.b,
                        outer.b * inner.a + outer.d * inner.b,
                        outer.a * inner.c + outer.c * inner.d,
                        outer.b * inner.c + outer.d * inner.d,
                        origin.x,
                        origin.y};
}

/* Not finite if M flattens the plane. */
static inline pipit_affine pipit_affine_invert(pipit_affine m) {
  const float k = 1 / (m.a * m.d - m.b * m.c);
  return (pipit_affine){m.d * k,
                        -m.b * k,
                        -m.c * k,
                        m.a * k,
                        (m.c * m.ty - m.d * m.tx) * k,
                        (m.b * m.tx - m.a * m.ty) * k};
}

/* The transform that takes the unit square to where M takes RECT. */
static inline pipit_affine pipit_affine_of_rect(pipit_affine m, pipit_rect rect) {
  const pipit_point corner = pipit_affine_apply(m, rect.x, rect.y);
  return (pipit_affine){m.a * rect.width,  m.b * rect.width, m.c * rect.height,
                        m.d * rect.height, corner.x,         corner.y};
}

/* The bounds of the unit square under M. */
static inline pipit_bounds pipit_affine_bounds(pipit_affine m) {
  return (pipit_bounds){
      m.tx + pipit_min(m.a, 0) + pipit_min(m.c, 0), m.ty + pipit_min(m.b, 0) + pipit_min(m.d, 0),
      m.tx + pipit_max(m.a, 0) + pipit_max(m.c, 0), m.ty + pipit_max(m.b, 0) + pipit_max(m.d, 0)};
}

static inline pipit_rect pipit_rect_of_bounds(pipit_bounds bounds) {
  return (pipit_rect){bounds.left, bounds.top, bounds.right - bounds.left,
                      bounds.bottom - bounds.top};
}

/* False if either holds a NaN. */
static inline bool pipit_bounds_overlap(pipit_bounds a, pipit_bounds b) {
  return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline pipit_color pipit_color_multiply(pipit_color a, pipit_color b) {
  return (pipit_color){a.red * b.red, a.green * b.green, a.blue * b.blue, a.alpha * b.alpha};
}

/* RGBA is 0xRRGGBBAA. */
static inline pipit_color pipit_color_unpack(uint32_t rgba) {
  const float k = 1.0F / 255;
  return (pipit_color){(float)(rgba >> 24) * k, (float)(rgba >> 16 & 255) * k,
                       (float)(rgba >> 8 & 255) * k, (float)(rgba & 255) * k};
}
