#include "platform/input_state.h"

#include <stdlib.h>
#include <string.h>

#define LEFT_BUTTON 1
#define NO_FINGER (-1)
#define STICK_AXES 4

/* An axis presses at one travel and releases at less, so that a trembling thumb does neither. */
#define PRESS_TRAVEL 0.5F
#define RELEASE_TRAVEL 0.4F

static const pipit_event_type heard_types[] = {
    PIPIT_EVENT_FOCUS_LOST,  PIPIT_EVENT_PRESS,       PIPIT_EVENT_RELEASE,
    PIPIT_EVENT_REPEAT,      PIPIT_EVENT_TEXT,        PIPIT_EVENT_COMPOSITION,
    PIPIT_EVENT_MOUSE_MOVED, PIPIT_EVENT_TOUCH_MOVED, PIPIT_EVENT_WHEEL,
    PIPIT_EVENT_PAD_AXIS,    PIPIT_EVENT_PAD_SENSOR,  PIPIT_EVENT_PAD_ADDED,
    PIPIT_EVENT_PAD_REMOVED, PIPIT_EVENT_AXIS_SET};

_Static_assert(PIPIT_COUNT_OF(heard_types) == PIPIT_HEARD_TYPES, "one subscription each");

static bool is_pad(int32_t pad) { return pad >= 0 && pad < PIPIT_MAX_PADS; }
static bool is_axis(int32_t axis) { return axis >= 0 && axis < PIPIT_PAD_AXES; }

static bool is_finger(int32_t finger) { return finger >= 0 && finger < PIPIT_MAX_FINGERS; }

static bool matches(pipit_button pattern, pipit_button button) {
  return pattern.device == button.device && pattern.code == button.code &&
         (pattern.pad == button.pad || pattern.pad == PIPIT_ANY_PAD);
}

bool pipit_input_is_well_formed(const pipit_event *event) {
  const int32_t code = event->button.code;
  if (!is_pad(event->button.pad) || !isfinite(event->x + event->y + event->z)) return false;
  switch (event->type) {
  case PIPIT_EVENT_PAD_AXIS: return is_axis(code);
  case PIPIT_EVENT_PAD_SENSOR: return code >= 0 && code < PIPIT_SENSORS;
  case PIPIT_EVENT_TOUCH_MOVED: return is_finger(code);
  default: return event->button.device != PIPIT_TOUCH || is_finger(code);
  }
}

static bool is_stream(pipit_event_type type) {
  return type == PIPIT_EVENT_MOUSE_MOVED || type == PIPIT_EVENT_TOUCH_MOVED ||
         type == PIPIT_EVENT_PAD_SENSOR;
}

/* Movements and readings would pile up while time stands still.  So a run of them keeps only the
   last of each pointer, and the mean of each sensor.  Returns true if EVENT joined such a run. */
static bool merge(pipit_input *input, const pipit_event *event) {
  const bool sensed = event->type == PIPIT_EVENT_PAD_SENSOR;
  for (uint32_t i = input->queue.count; is_stream(event->type) && i-- > input->owned;) {
    queued_event *const queued = &input->queue.items[i];
    pipit_event *const old = &queued->event;
    if (old->type == event->type && matches(old->button, event->button)) {
      const float share = sensed ? 1.0F / (float)++queued->samples : 1;
      old->x = old->x * (1 - share) + event->x * share;
      old->y = old->y * (1 - share) + event->y * share;
      old->z = old->z * (1 - share) + event->z * share;
      return true;
    }
    if (!sensed && !is_stream(old->type)) break;
  }
  return false;
}

static bool enqueue(const pipit_event *event, void *data) {
  pipit_input *const input = data;
  if (!pipit_input_is_well_formed(event) || merge(input, event)) return false;
  queued_event queued = {.event = *event, .samples = 1};
  queued.event.text = NULL;
  if (event->text) {
    const size_t size = strlen(event->text) + 1;
    queued.text = memcpy(pipit_allocate(size), event->text, size);
  }
  PIPIT_PUSH(input->queue, queued);
  return false;
}

static void drop_queued(pipit_input *input, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) free(input->queue.items[i].text);
  if (count) PIPIT_REMOVE(input->queue, 0, count);
}

pipit_input *pipit_input_create(pipit_bus *bus) {
  pipit_input *const input = pipit_allocate(sizeof *input);
  input->bus = bus;
  input->mouse_finger = NO_FINGER;
  for (size_t i = 0; i < PIPIT_COUNT_OF(heard_types); i++)
    input->subscriptions[i] = pipit_bus_listen(bus, heard_types[i], enqueue, input);
  return input;
}

void pipit_input_release(pipit_input *input) {
  drop_queued(input, input->queue.count);
  free(input->queue.items);
  free(input->implied.items);
  free(input->buttons.items);
  free(input->saved.items);
}

void pipit_input_destroy(pipit_input *input) {
  if (!input) return;
  for (size_t i = 0; i < PIPIT_COUNT_OF(heard_types); i++)
    pipit_bus_unlisten(input->bus, input->subscriptions[i]);
  pipit_input_release(input);
  free(input);
}

void pipit_input_begin_tick(pipit_input *input) {
  drop_queued(input, input->applied);
  input->applied = 0;
  input->owned = input->queue.count;
  input->wheel = (pipit_point){0, 0};

  uint32_t kept = 0;
  for (uint32_t i = 0; i < input->buttons.count; i++) {
    const active_button old = input->buttons.items[i];
    if (old.state.held)
      input->buttons.items[kept++] =
          (active_button){old.button, old.position, {.held = true}, old.hidden};
  }
  input->buttons.count = kept;
}

/* Whether EVENT lets go of HELD.  A key is known by its position too, since the layout can change
   while it is down. */
static bool lets_go(const pipit_event *event, const active_button *held) {
  switch (event->type) {
  case PIPIT_EVENT_FOCUS_LOST: return held->button.device != PIPIT_ACTION;
  case PIPIT_EVENT_PAD_REMOVED:
    return held->button.device == PIPIT_PAD && held->button.pad == event->button.pad;
  case PIPIT_EVENT_RELEASE:
    return matches(event->button, held->button) ||
           (event->position && event->position == held->position);
  default: return false;
  }
}

static active_button *find_held(const pipit_input *input, pipit_button button) {
  for (uint32_t i = 0; i < input->buttons.count; i++) {
    active_button *const active = &input->buttons.items[i];
    if (active->state.held && matches(button, active->button)) return active;
  }
  return NULL;
}

static void imply(pipit_input *input, pipit_event_type type, pipit_button button) {
  PIPIT_PUSH(input->implied, (pipit_event){.type = type, .button = button});
}

static void imply_mouse_at_finger(pipit_input *input) {
  const pipit_point point = input->fingers[input->mouse_finger];
  PIPIT_PUSH(input->implied,
             (pipit_event){.type = PIPIT_EVENT_MOUSE_MOVED, .x = point.x, .y = point.y});
}

static bool is_finger_down(const pipit_input *input, int32_t finger) {
  return find_held(input, (pipit_button){PIPIT_TOUCH, 0, finger});
}

void pipit_input_lend_mouse(pipit_input *input, int32_t finger) {
  if (input->mouse_finger != NO_FINGER || !is_finger_down(input, finger)) return;
  input->mouse_finger = finger;
  imply_mouse_at_finger(input);
  imply(input, PIPIT_EVENT_PRESS, (pipit_button){PIPIT_MOUSE, 0, LEFT_BUTTON});
}

static bool release_one(pipit_input *input, const pipit_event *cause, pipit_event *out) {
  for (uint32_t i = 0; i < input->buttons.count; i++) {
    active_button *const active = &input->buttons.items[i];
    if (!active->state.held || !lets_go(cause, active)) continue;
    active->state.held = false;
    active->state.releases += !active->hidden;
    if (matches(active->button, (pipit_button){PIPIT_TOUCH, 0, input->mouse_finger})) {
      input->mouse_finger = NO_FINGER;
      imply(input, PIPIT_EVENT_RELEASE, (pipit_button){PIPIT_MOUSE, 0, LEFT_BUTTON});
    }
    *out = (pipit_event){.type = PIPIT_EVENT_RELEASE,
                         .button = active->button,
                         .position = active->position,
                         .cancelled = cause->type != PIPIT_EVENT_RELEASE};
    return true;
  }
  return false;
}

/* Returns false if the button was down already. */
static bool press(pipit_input *input, const pipit_event *event) {
  uint32_t i = 0;
  while (i < input->buttons.count && !matches(event->button, input->buttons.items[i].button)) i++;
  if (i == input->buttons.count)
    PIPIT_PUSH(input->buttons, (active_button){.button = event->button});
  active_button *const active = &input->buttons.items[i];
  if (active->state.held) return false;
  active->position = event->position;
  active->hidden = false;
  active->state.held = true;
  active->state.presses++;
  return true;
}

/* Releases come first, so that a stick is never left and right at once. */
static void imply_axis_buttons(pipit_input *input, int32_t pad) {
  for (int32_t i = 0; i < 2 * PIPIT_AXIS_BUTTONS; i++) {
    const bool pressing = i >= PIPIT_AXIS_BUTTONS;
    const pipit_button button = {PIPIT_PAD, pad, PIPIT_FIRST_AXIS_BUTTON + i % PIPIT_AXIS_BUTTONS};
    const float travel = pipit_input_travel(input, button);
    if ((find_held(input, button) != NULL) != pressing &&
        (pressing ? travel >= PRESS_TRAVEL : travel < RELEASE_TRAVEL))
      imply(input, pressing ? PIPIT_EVENT_PRESS : PIPIT_EVENT_RELEASE, button);
  }
}

/* Returns true if the game is to hear of EVENT. */
static bool apply(pipit_input *input, const pipit_event *event) {
  pad_state *const pad = &input->pads[event->button.pad];
  const int32_t code = event->button.code;
  switch (event->type) {
  case PIPIT_EVENT_PRESS: return press(input, event);
  case PIPIT_EVENT_RELEASE: return false; /* All that it held has been released. */
  case PIPIT_EVENT_REPEAT: return find_held(input, event->button);
  case PIPIT_EVENT_MOUSE_MOVED: input->mouse = (pipit_point){event->x, event->y}; return true;
  case PIPIT_EVENT_TOUCH_MOVED:
    input->fingers[code] = (pipit_point){event->x, event->y};
    if (code == input->mouse_finger) imply_mouse_at_finger(input);
    return is_finger_down(input, code);
  case PIPIT_EVENT_WHEEL:
    input->wheel = (pipit_point){input->wheel.x + event->x, input->wheel.y + event->y};
    return true;
  case PIPIT_EVENT_PAD_AXIS:
    pad->axes[code] = fmaxf(-1, fminf(event->x, 1));
    imply_axis_buttons(input, event->button.pad);
    return false;
  case PIPIT_EVENT_PAD_SENSOR:
    pad->sensors[code] = (pipit_reading){event->x, event->y, event->z};
    return false;
  case PIPIT_EVENT_PAD_ADDED: pad->connected = true; return false;
  case PIPIT_EVENT_PAD_REMOVED: *pad = (pad_state){0}; return false;
  case PIPIT_EVENT_FOCUS_LOST:
    for (int32_t i = 0; i < PIPIT_MAX_PADS; i++)
      input->pads[i] = (pad_state){.connected = input->pads[i].connected};
    return false;
  default: return true;
  }
}

bool pipit_input_next(pipit_input *input, pipit_event *out) {
  input->latest = (pipit_event){0};
  while (input->implied.count || input->applied < input->owned) {
    const bool implied = input->implied.count;
    pipit_event event;
    if (implied) {
      event = input->implied.items[0];
    } else {
      event = input->queue.items[input->applied].event;
      event.text = input->queue.items[input->applied].text;
    }
    if (release_one(input, &event, out)) return true; /* It stays until it has released all. */
    if (implied)
      PIPIT_REMOVE(input->implied, 0, 1);
    else
      input->applied++;
    if (apply(input, &event)) {
      *out = input->latest = event;
      return true;
    }
  }
  return false;
}

void pipit_input_hide_latest(pipit_input *input) {
  const pipit_event event = input->latest;
  active_button *const active = find_held(input, event.button);
  input->latest = (pipit_event){0};
  if (event.type == PIPIT_EVENT_WHEEL)
    input->wheel = (pipit_point){input->wheel.x - event.x, input->wheel.y - event.y};
  if (event.type == PIPIT_EVENT_PRESS && active && active->state.presses) {
    active->hidden = true;
    active->state.presses--;
  }
}

pipit_button_state pipit_input_button(const pipit_input *input, pipit_button button) {
  pipit_button_state total = {0};
  for (uint32_t i = 0; i < input->buttons.count; i++) {
    const active_button *const active = &input->buttons.items[i];
    if (!matches(button, active->button)) continue;
    total.held |= active->state.held && !active->hidden;
    total.presses += active->state.presses;
    total.releases += active->state.releases;
  }
  return total;
}

pipit_point pipit_input_mouse(const pipit_input *input) { return input->mouse; }
pipit_point pipit_input_wheel(const pipit_input *input) { return input->wheel; }

pipit_point pipit_input_finger(const pipit_input *input, int32_t finger) {
  return is_finger(finger) ? input->fingers[finger] : (pipit_point){0, 0};
}

pipit_reading pipit_input_sensor(const pipit_input *input, int32_t pad, pipit_sensor sensor) {
  return is_pad(pad) && sensor < PIPIT_SENSORS ? input->pads[pad].sensors[sensor]
                                               : (pipit_reading){0};
}

float pipit_input_travel(const pipit_input *input, pipit_button button) {
  if (button.code < PIPIT_FIRST_AXIS_BUTTON ||
      button.code >= PIPIT_FIRST_AXIS_BUTTON + PIPIT_AXIS_BUTTONS)
    return -1;
  const int32_t half = button.code - PIPIT_FIRST_AXIS_BUTTON;
  const bool stick = half < 2 * STICK_AXES;
  const float value = pipit_input_axis(input, button.pad, stick ? half / 2 : half - STICK_AXES);
  return fmaxf(stick && half % 2 == 0 ? -value : value, 0);
}

float pipit_input_axis(const pipit_input *input, int32_t pad, int32_t axis) {
  return is_pad(pad) && is_axis(axis) ? input->pads[pad].axes[axis] : 0;
}

bool pipit_input_has_pad(const pipit_input *input, int32_t pad) {
  return is_pad(pad) && input->pads[pad].connected;
}
