#include "platform/input.h"

#include <stdlib.h>

static const pipit_event_type heard_types[] = {
    PIPIT_EVENT_FOCUS_LOST, PIPIT_EVENT_PRESS,    PIPIT_EVENT_RELEASE,   PIPIT_EVENT_MOUSE_MOVED,
    PIPIT_EVENT_WHEEL,      PIPIT_EVENT_PAD_AXIS, PIPIT_EVENT_PAD_ADDED, PIPIT_EVENT_PAD_REMOVED};

typedef struct {
  pipit_button button;
  int32_t position;
  pipit_button_state state;
} active_button;

typedef struct {
  bool connected;
  float axes[PIPIT_PAD_AXES];
} pad_state;

struct pipit_input {
  pipit_bus *bus;
  uint64_t subscriptions[PIPIT_COUNT_OF(heard_types)];
  PIPIT_ARRAY(pipit_event) queue;
  uint32_t applied, owned; /* How many queued events this tick has applied, and may apply. */
  PIPIT_ARRAY(active_button) buttons; /* Those that are held, or changed in this tick. */
  pipit_point mouse, wheel;
  pad_state pads[PIPIT_MAX_PADS];
};

static bool is_pad(int32_t pad) { return pad >= 0 && pad < PIPIT_MAX_PADS; }
static bool is_axis(int32_t axis) { return axis >= 0 && axis < PIPIT_PAD_AXES; }

static bool enqueue(const pipit_event *event, void *data) {
  pipit_input *const input = data;
  if (!is_pad(event->button.pad)) return false;
  /* A run of movements is as good as its last, and would pile up while time stands still. */
  if (event->type == PIPIT_EVENT_MOUSE_MOVED && input->queue.count > input->owned &&
      input->queue.items[input->queue.count - 1].type == PIPIT_EVENT_MOUSE_MOVED)
    input->queue.count--;
  PIPIT_PUSH(input->queue, *event);
  return false;
}

pipit_input *pipit_input_create(pipit_bus *bus) {
  pipit_input *const input = pipit_allocate(sizeof *input);
  input->bus = bus;
  for (size_t i = 0; i < PIPIT_COUNT_OF(heard_types); i++)
    input->subscriptions[i] = pipit_bus_listen(bus, heard_types[i], enqueue, input);
  return input;
}

void pipit_input_destroy(pipit_input *input) {
  if (!input) return;
  for (size_t i = 0; i < PIPIT_COUNT_OF(heard_types); i++)
    pipit_bus_unlisten(input->bus, input->subscriptions[i]);
  free(input->queue.items);
  free(input->buttons.items);
  free(input);
}

void pipit_input_begin_tick(pipit_input *input) {
  if (input->applied) PIPIT_REMOVE(input->queue, 0, input->applied);
  input->applied = 0;
  input->owned = input->queue.count;
  input->wheel = (pipit_point){0, 0};

  uint32_t kept = 0;
  for (uint32_t i = 0; i < input->buttons.count; i++) {
    const active_button old = input->buttons.items[i];
    if (old.state.held)
      input->buttons.items[kept++] = (active_button){old.button, old.position, {.held = true}};
  }
  input->buttons.count = kept;
}

static bool matches(pipit_button pattern, pipit_button button) {
  return pattern.device == button.device && pattern.code == button.code &&
         (pattern.pad == button.pad || pattern.pad == PIPIT_ANY_PAD);
}

/* Whether EVENT lets go of HELD.  A key is known by its position too, since the layout can change
   while it is down. */
static bool lets_go(const pipit_event *event, const active_button *held) {
  switch (event->type) {
  case PIPIT_EVENT_FOCUS_LOST: return true;
  case PIPIT_EVENT_PAD_REMOVED:
    return held->button.device == PIPIT_PAD && held->button.pad == event->button.pad;
  case PIPIT_EVENT_RELEASE:
    return matches(event->button, held->button) ||
           (event->position && event->position == held->position);
  default: return false;
  }
}

static bool release_one(pipit_input *input, const pipit_event *cause, pipit_event *out) {
  for (uint32_t i = 0; i < input->buttons.count; i++) {
    active_button *const active = &input->buttons.items[i];
    if (!active->state.held || !lets_go(cause, active)) continue;
    active->state.held = false;
    active->state.releases++;
    *out = (pipit_event){
        .type = PIPIT_EVENT_RELEASE, .button = active->button, .position = active->position};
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
  active->state.held = true;
  active->state.presses++;
  return true;
}

static void apply_motion(pipit_input *input, const pipit_event *event) {
  pad_state *const pad = &input->pads[event->button.pad];
  switch (event->type) {
  case PIPIT_EVENT_MOUSE_MOVED: input->mouse = (pipit_point){event->x, event->y}; break;
  case PIPIT_EVENT_WHEEL:
    input->wheel = (pipit_point){input->wheel.x + event->x, input->wheel.y + event->y};
    break;
  case PIPIT_EVENT_PAD_AXIS:
    if (is_axis(event->button.code)) pad->axes[event->button.code] = event->x;
    break;
  case PIPIT_EVENT_PAD_ADDED: pad->connected = true; break;
  case PIPIT_EVENT_PAD_REMOVED: *pad = (pad_state){0}; break;
  case PIPIT_EVENT_FOCUS_LOST:
    for (int32_t i = 0; i < PIPIT_MAX_PADS; i++)
      input->pads[i] = (pad_state){.connected = input->pads[i].connected};
    break;
  default: break;
  }
}

bool pipit_input_next(pipit_input *input, pipit_event *out) {
  while (input->applied < input->owned) {
    const pipit_event *const event = &input->queue.items[input->applied];
    if (release_one(input, event, out)) return true; /* It stays until it has released all. */
    input->applied++;
    apply_motion(input, event);
    if (event->type == PIPIT_EVENT_PRESS && press(input, event)) {
      *out = *event;
      return true;
    }
  }
  return false;
}

pipit_button_state pipit_input_button(const pipit_input *input, pipit_button button) {
  pipit_button_state total = {0};
  for (uint32_t i = 0; i < input->buttons.count; i++) {
    const active_button *const active = &input->buttons.items[i];
    if (!matches(button, active->button)) continue;
    total.held |= active->state.held;
    total.presses += active->state.presses;
    total.releases += active->state.releases;
  }
  return total;
}

pipit_point pipit_input_mouse(const pipit_input *input) { return input->mouse; }
pipit_point pipit_input_wheel(const pipit_input *input) { return input->wheel; }

float pipit_input_axis(const pipit_input *input, int32_t pad, int32_t axis) {
  return is_pad(pad) && is_axis(axis) ? input->pads[pad].axes[axis] : 0;
}

bool pipit_input_has_pad(const pipit_input *input, int32_t pad) {
  return is_pad(pad) && input->pads[pad].connected;
}
