/* lit.h: how quads take light from a light map, which someone else has drawn for their view. */
#pragma once

#include "gfx/shader.h"

/* Its planes use the texture units after those of a game's shader, and a normal map the next. */
#define PIPIT_LIGHT_PLANES 3
#define PIPIT_FIRST_LIGHT_UNIT (1 + PIPIT_MAX_SAMPLERS)

/* The first plane is the light on a flat surface.  The others are what a surface gains by leaning
   along x and along y; without them, normal maps count for nothing.  The three alphas are the red,
   green and blue of the ambient part, which falls on all surfaces alike. */
typedef struct {
  uint32_t planes[PIPIT_LIGHT_PLANES]; /* OpenGL's names. */
  pipit_rect area;                     /* The pixels of the frame that they cover. */
} pipit_light_map;

/* GLSL that lights the result of the main function that follows it. */
const char *pipit_lit_source(pipit_lighting lighting);

/* Has the current PROGRAM read MAP, and NORMALS unless that is null, as it draws on TARGET. */
void pipit_lit_bind(const pipit_program *program, const pipit_light_map *map,
                    const pipit_texture_data *normals, pipit_pixel_rect target);
