/* The modes' colours are those of the W3C's "Compositing and Blending".  How they are weighted
   over a translucent backdrop is Aseprite's own. */
#include "sheet/blend.h"

#include "base/math2d.h"

#include <string.h>

typedef struct {
  float of[3];
} rgb;

static float quotient(float a, float b) { return a <= 0 ? 0 : a >= b ? 1 : a / b; }

static float hard_light(float base, float light) {
  return light <= 0.5F ? 2 * base * light : 1 - 2 * (1 - base) * (1 - light);
}

static float soft_light(float base, float light) {
  if (light <= 0.5F) return base - (1 - 2 * light) * base * (1 - base);
  const float lifted = base <= 0.25F ? ((16 * base - 12) * base + 4) * base : sqrtf(base);
  return base + (2 * light - 1) * (lifted - base);
}

static float mix_channel(pipit_mix mode, float below, float above) {
  switch (mode) {
  case PIPIT_MIX_MULTIPLY: return below * above;
  case PIPIT_MIX_SCREEN: return below + above - below * above;
  case PIPIT_MIX_OVERLAY: return hard_light(above, below);
  case PIPIT_MIX_DARKEN: return pipit_min(below, above);
  case PIPIT_MIX_LIGHTEN: return pipit_max(below, above);
  case PIPIT_MIX_DODGE: return quotient(below, 1 - above);
  case PIPIT_MIX_BURN: return 1 - quotient(1 - below, above);
  case PIPIT_MIX_HARD_LIGHT: return hard_light(below, above);
  case PIPIT_MIX_SOFT_LIGHT: return soft_light(below, above);
  case PIPIT_MIX_DIFFERENCE: return fabsf(below - above);
  case PIPIT_MIX_EXCLUSION: return below + above - 2 * below * above;
  case PIPIT_MIX_ADDITION: return below + above;
  case PIPIT_MIX_SUBTRACT: return below - above;
  case PIPIT_MIX_DIVIDE: return quotient(below, above);
  default: return above;
  }
}

static float least(rgb color) {
  return pipit_min(color.of[0], pipit_min(color.of[1], color.of[2]));
}
static float most(rgb color) { return pipit_max(color.of[0], pipit_max(color.of[1], color.of[2])); }

static float luminosity(rgb color) {
  return 0.3F * color.of[0] + 0.59F * color.of[1] + 0.11F * color.of[2];
}

static rgb with_luminosity_of(rgb model, rgb color) {
  const float wanted = luminosity(model), own = luminosity(color);
  const float down = own - least(color), up = most(color) - own;
  /* What would leave the range is drawn towards grey. */
  float spread = 1;
  if (down > wanted) spread = wanted / down;
  if (up > 1 - wanted) spread = pipit_min(spread, (1 - wanted) / up);
  for (int i = 0; i < 3; i++) color.of[i] = wanted + (color.of[i] - own) * spread;
  return color;
}

static rgb with_saturation_of(rgb model, rgb color) {
  const float low = least(color), range = most(color) - low;
  const float stretch = range > 0 ? (most(model) - least(model)) / range : 0;
  for (int i = 0; i < 3; i++) color.of[i] = (color.of[i] - low) * stretch;
  return color;
}

static rgb mix_colors(pipit_mix mode, rgb below, rgb above) {
  switch (mode) {
  case PIPIT_MIX_HUE: return with_luminosity_of(below, with_saturation_of(below, above));
  case PIPIT_MIX_SATURATION: return with_luminosity_of(below, with_saturation_of(above, below));
  case PIPIT_MIX_COLOR: return with_luminosity_of(below, above);
  case PIPIT_MIX_LUMINOSITY: return with_luminosity_of(above, below);
  default:
    for (int i = 0; i < 3; i++) above.of[i] = mix_channel(mode, below.of[i], above.of[i]);
    return above;
  }
}

static rgb color_of(const uint8_t pixel[4]) {
  return (rgb){{(float)pixel[0] / 255, (float)pixel[1] / 255, (float)pixel[2] / 255}};
}

/* Moves PAINT, whose alpha is final, towards the mode's colour: the further, the more there is
   under it to blend with. */
static void apply_mode(uint8_t paint[4], const uint8_t under[4], pipit_mix mode) {
  const rgb own = color_of(paint), mixed = mix_colors(mode, color_of(under), own);
  const float backdrop = (float)under[3] / 255, overlap = backdrop * (float)paint[3] / 255;
  const float weight = backdrop + (1 - backdrop) * overlap;
  for (int i = 0; i < 3; i++)
    paint[i] =
        (uint8_t)((own.of[i] + (pipit_saturate(mixed.of[i]) - own.of[i]) * weight) * 255 + 0.5F);
}

void pipit_mix_pixel(uint8_t under[4], const uint8_t over[4], pipit_mix mode, uint8_t opacity) {
  uint8_t paint[4] = {over[0], over[1], over[2], pipit_byte_product(over[3], opacity)};
  if (!paint[3]) return;
  if (mode != PIPIT_MIX_NORMAL && under[3]) apply_mode(paint, under, mode);
  if (paint[3] == 255 || !under[3]) {
    memcpy(under, paint, 4);
    return;
  }
  under[3] = (uint8_t)(paint[3] + under[3] - pipit_byte_product(paint[3], under[3]));
  for (int i = 0; i < 3; i++)
    under[i] = (uint8_t)(under[i] + (paint[i] - under[i]) * paint[3] / under[3]);
}
