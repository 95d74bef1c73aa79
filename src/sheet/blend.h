/* blend.h: laying one pixel of straight RGBA over another, in Aseprite's blend modes. */
#pragma once

#include <stdint.h>

/* By their numbers in a file. */
typedef enum {
  PIPIT_MIX_NORMAL,
  PIPIT_MIX_MULTIPLY,
  PIPIT_MIX_SCREEN,
  PIPIT_MIX_OVERLAY,
  PIPIT_MIX_DARKEN,
  PIPIT_MIX_LIGHTEN,
  PIPIT_MIX_DODGE,
  PIPIT_MIX_BURN,
  PIPIT_MIX_HARD_LIGHT,
  PIPIT_MIX_SOFT_LIGHT,
  PIPIT_MIX_DIFFERENCE,
  PIPIT_MIX_EXCLUSION,
  PIPIT_MIX_HUE,
  PIPIT_MIX_SATURATION,
  PIPIT_MIX_COLOR,
  PIPIT_MIX_LUMINOSITY,
  PIPIT_MIX_ADDITION,
  PIPIT_MIX_SUBTRACT,
  PIPIT_MIX_DIVIDE,
  PIPIT_MIX_MODES
} pipit_mix;

/* The product of two fractions of 255. */
static inline uint8_t pipit_byte_product(uint8_t a, uint8_t b) {
  return (uint8_t)((a * b + 127) / 255);
}

void pipit_mix_pixel(uint8_t under[4], const uint8_t over[4], pipit_mix mode, uint8_t opacity);
