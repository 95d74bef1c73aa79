/* passes.h: the OpenGL of lighting.

   Shadows are drawn on a mask, on which each light has a patch of its own.  Then the lights are
   added to the light map, each through its patch.  So a maskful of lights is two draw calls. */
#pragma once

#include "gfx/batch.h"

/* Lengths are in texels, and points are counted from the light's centre. */
typedef struct {
  pipit_point on_mask, point;
  pipit_point from, to; /* The edge. */
  float softness;
  float sharpness;   /* One over the distance from the edge at which the shadow is whole. */
  float back, front; /* Its strength, if the edge is one by which light would leave, or enter. */
} pipit_shadow_vertex;

typedef struct {
  pipit_point on_map, on_disc;
  pipit_point on_mask, point;
  float red, green, blue, elevation;
  float falloff;
  float rim, steepness; /* The cosine at which a cone ends, and how fast it brightens from there. */
  float masked;
} pipit_light_vertex;

typedef struct {
  uint32_t framebuffer, textures[PIPIT_LIGHT_PLANES];
  pipit_size size;
  uint32_t planes;
} pipit_light_target;

/* A zeroed one is ready. */
typedef struct {
  pipit_light_target map, mask;
  uint32_t shadow_program, light_programs[2]; /* For one plane, and for all. */
  uint32_t vertex_array;
  pipit_batch *batch;                       /* Lends its ring, and counts the draw calls. */
  PIPIT_ARRAY(pipit_shadow_vertex) shadows; /* These wait, as triangles. */
  PIPIT_ARRAY(pipit_light_vertex) lights;
} pipit_passes;

/* Makes the map and the mask at least of SIZE, and fills the map with AMBIENT.  Unless
   it is EMBOSSED, it has one plane. */
pipit_status pipit_passes_begin(pipit_passes *passes, pipit_batch *batch, pipit_size size,
                                bool embossed, pipit_color ambient);

void pipit_passes_clear_mask(const pipit_passes *passes);

/* These draw what waits. */
void pipit_passes_draw_shadows(pipit_passes *passes);
void pipit_passes_draw_lights(pipit_passes *passes);

void pipit_passes_release(pipit_passes *passes);
