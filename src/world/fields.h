/* fields.h: the memory of a node that both C and compiled Scheme read and write.

   Scheme owns it and may put any bits in it, so it holds no pointer and no index.  After a store,
   Scheme wakes the node if ALERT is zero, then sets ALERT to PIPIT_ALERT_TICKS. */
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
  double rotation, scale_x, scale_y;
  double alpha, z, origin_x, origin_y;
  pipit_rect source;
  uint32_t tint;       /* 0xRRGGBBAA */
  pipit_shader shader; /* Also for all below it that have none. */
} pipit_fields;

typedef struct {
  pipit_point parallax;
  pipit_point
      origin; /* Where, in its parent's coordinates, the camera is when it is not shifted. */
  pipit_rect clip;
  uint8_t has_origin, clips, sorts;
} pipit_layer;

typedef struct {
  pipit_fields fields;
  pipit_layer layer;
} pipit_layer_fields;

static inline pipit_pose pipit_fields_pose(const pipit_fields *fields) {
  return (pipit_pose){(float)fields->x, (float)fields->y, (float)fields->rotation,
                      (float)fields->scale_x, (float)fields->scale_y};
}

static inline pipit_sprite pipit_fields_sprite(const pipit_fields *fields) {
  return (pipit_sprite){.source = fields->source,
                        .origin = {(float)fields->origin_x, (float)fields->origin_y},
                        .centered = fields->flags & PIPIT_NODE_CENTERED,
                        .flip_x = fields->flags & PIPIT_NODE_FLIP_X,
                        .flip_y = fields->flags & PIPIT_NODE_FLIP_Y};
}
