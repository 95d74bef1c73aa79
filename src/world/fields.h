/* fields.h: the memory of a node that both C and compiled Scheme read and write.

   Scheme owns it and may put any bits in it, so C takes no index from it on trust.  After a store,
   Scheme wakes the node if ALERT is zero, then sets ALERT to PIPIT_ALERT_TICKS.

   A large scene waits for memory, not for arithmetic.  So what every node needs is one cache line,
   its fields; and the rest, its look, exists only once it differs from the default. */
#pragma once

#include "gfx/gfx.h"

#define PIPIT_ALERT_TICKS 30

enum {
  PIPIT_NODE_HIDDEN = 1 << 0,
  PIPIT_NODE_FLIP_X = 1 << 1,
  PIPIT_NODE_FLIP_Y = 1 << 2,
  PIPIT_NODE_CENTERED = 1 << 3,
  PIPIT_NODE_TELEPORTED = 1 << 4, /* Not to be interpolated.  The end of a tick turns this into */
  PIPIT_NODE_ARRIVED = 1 << 5,    /* this, which lasts until the end of the next. */
  PIPIT_NODE_BOUNDED = 1 << 6,    /* It has no texture, and its picture hook draws within SOURCE. */
  PIPIT_NODE_PINNED = 1 << 7      /* Its pose is on the screen, whatever is above it. */
};

typedef struct {
  double x, y, velocity_x, velocity_y;
  uint8_t alert;  /* Ticks left before the node may sleep; zero while it does. */
  uint8_t halted; /* Its velocity applies only while this is zero. */
  uint8_t flags;
  uint8_t blend;
  pipit_texture texture;

  /* The world's own. */
  pipit_point previous, latest; /* Its position at the ends of the last two ticks. */
  uint32_t parent;
  uint8_t simple; /* It has no look, child or draw hook, and is not steered. */
} pipit_fields;

_Static_assert(sizeof(pipit_fields) == 64, "one cache line");

typedef struct {
  double rotation, scale_x, scale_y;
  double alpha, z, origin_x, origin_y;
  pipit_rect source;
  uint32_t tint;       /* 0xRRGGBBAA */
  pipit_shader shader; /* Also for all below it that have none. */
} pipit_look;

extern const pipit_look pipit_plain_look;

typedef struct {
  pipit_point parallax;
  pipit_point origin; /* Where the camera is, in the parent's coordinates, when nothing shifts. */
  pipit_rect clip;
  uint8_t has_origin, clips, sorts;
} pipit_layer;

typedef struct {
  pipit_look look;
  pipit_layer layer;
} pipit_layer_look;

static inline pipit_pose pipit_pose_of(const pipit_fields *fields, const pipit_look *look) {
  return (pipit_pose){(float)fields->x, (float)fields->y, (float)look->rotation,
                      (float)look->scale_x, (float)look->scale_y};
}

static inline pipit_sprite pipit_sprite_of(uint8_t flags, const pipit_look *look) {
  return (pipit_sprite){.source = look->source,
                        .origin = {(float)look->origin_x, (float)look->origin_y},
                        .centered = flags & PIPIT_NODE_CENTERED,
                        .flip_x = flags & PIPIT_NODE_FLIP_X,
                        .flip_y = flags & PIPIT_NODE_FLIP_Y};
}
