/* event.h: events, and the bus that carries them from dispatchers to listeners.

   A dispatch keeps no state in the bus, so a listener may listen, unlisten, dispatch or leave by a
   long jump. */
#pragma once

#include "base/array.h"

#include <stdbool.h>
#include <stdint.h>

#define PIPIT_MAX_PADS 16
#define PIPIT_MAX_FINGERS 10

typedef uint32_t pipit_event_type;
enum {
  PIPIT_EVENT_WINDOW_MOVED,   /* x, y */
  PIPIT_EVENT_WINDOW_RESIZED, /* x, y: the width and the height */
  PIPIT_EVENT_FOCUS_GAINED,
  PIPIT_EVENT_FOCUS_LOST,
  PIPIT_EVENT_WINDOW_CLOSE,
  PIPIT_EVENT_PRESS,       /* button */
  PIPIT_EVENT_RELEASE,     /* button */
  PIPIT_EVENT_REPEAT,      /* button: a key that is held for long */
  PIPIT_EVENT_TEXT,        /* button.code: a character that was typed */
  PIPIT_EVENT_MOUSE_MOVED, /* x, y: in the game's pixels */
  PIPIT_EVENT_WHEEL,       /* x, y: notches right and up */
  PIPIT_EVENT_PAD_AXIS,    /* button: the pad and the axis; x: from -1 to 1 */
  PIPIT_EVENT_PAD_ADDED,   /* button.pad */
  PIPIT_EVENT_PAD_REMOVED, /* button.pad */
  PIPIT_EVENT_PAD_SENSOR,  /* button: the pad and the sensor; x, y, z */
  PIPIT_EVENT_COMPOSITION, /* text: what an input method has so far; button.code: its cursor */
  PIPIT_EVENT_TOUCH_MOVED, /* button.code: the finger; x, y: in the game's pixels */
  PIPIT_EVENT_AXIS_SET,    /* button: the player, and an axis of the game's; x, y */
  PIPIT_EVENT_CUSTOM       /* This type and all above it are the game's own. */
};

/* The buttons of PIPIT_TOUCH are fingers.  Those of PIPIT_ACTION are the game's own actions, as a
   test or a remote player holds them, and its pads are players. */
typedef enum { PIPIT_KEYBOARD, PIPIT_MOUSE, PIPIT_PAD, PIPIT_TOUCH, PIPIT_ACTION } pipit_device;

typedef enum { PIPIT_ACCELEROMETER, PIPIT_GYROSCOPE, PIPIT_SENSORS } pipit_sensor;

/* Anything that is either down or up. */
typedef struct {
  pipit_device device;
  int32_t pad;  /* From 0 to PIPIT_MAX_PADS - 1; 0 for other devices. */
  int32_t code; /* For a key, what it means in the user's layout: see names.h. */
} pipit_button;

typedef struct {
  pipit_event_type type;
  pipit_button button;
  int32_t position; /* Where a key is on the keyboard, or 0 if that is not known. */
  bool cancelled;   /* A release that the user did not make: focus or the pad was lost. */
  float x, y, z;
  const char *text;       /* Null, or valid for as long as the dispatch lasts. */
  const void *dispatcher; /* Who sent it, so that a listener knows what DATA is. */
  void *data;
} pipit_event;

/* Returns true to consume EVENT, which hides it from older listeners. */
typedef bool pipit_listener(const pipit_event *event, void *listener_data);

typedef struct {
  uint64_t id;
  pipit_event_type type;
  pipit_listener *listener;
  void *data;
} pipit_subscription;

/* A zeroed bus has no listeners. */
typedef struct {
  PIPIT_ARRAY(pipit_subscription) subscriptions; /* By ascending id. */
  uint64_t last_id;
} pipit_bus;

/* Has LISTENER called with DATA for each event of TYPE.  Returns an id, never zero. */
uint64_t pipit_bus_listen(pipit_bus *bus, pipit_event_type type, pipit_listener *listener,
                          void *data);

/* Ends subscription ID.  Returns false if there is none. */
bool pipit_bus_unlisten(pipit_bus *bus, uint64_t id);

/* Offers EVENT to its listeners, newest first.  Returns true if one consumed it. */
bool pipit_bus_dispatch(const pipit_bus *bus, const pipit_event *event);

/* Ends every subscription. */
void pipit_bus_clear(pipit_bus *bus);
