/* input_save.c: the state of input as bytes, for going back in time.

   One description of the layout serves both ways.  It goes member by member, so that no padding is
   saved and no byte is taken for a bool. */
#include "platform/input_state.h"

#include <string.h>

typedef struct {
  pipit_input *writer; /* Or null, while reading. */
  const uint8_t *next;
  size_t left;
  bool bad;
} transfer;

static void move_bytes(transfer *t, void *data, size_t size) {
  if (t->writer) {
    PIPIT_RESERVE(t->writer->saved, t->writer->saved.count + (uint32_t)size);
    memcpy(t->writer->saved.items + t->writer->saved.count, data, size);
    t->writer->saved.count += (uint32_t)size;
  } else if (size <= t->left) {
    memcpy(data, t->next, size);
    t->next += size;
    t->left -= size;
  } else {
    t->bad = true;
  }
}

#define MOVE(t, member) move_bytes(t, &(member), sizeof(member))

static void move_flag(transfer *t, bool *flag) {
  uint8_t byte = *flag;
  MOVE(t, byte);
  *flag = byte;
}

/* Each item takes a byte at least, which bounds a count that is read. */
static uint32_t move_count(transfer *t, uint32_t count) {
  MOVE(t, count);
  t->bad |= !t->writer && count > t->left;
  return t->bad ? 0 : count;
}

static void move_button(transfer *t, pipit_button *button) {
  uint8_t device = (uint8_t)button->device;
  MOVE(t, device);
  MOVE(t, button->pad);
  MOVE(t, button->code);
  button->device = (pipit_device)(device % (PIPIT_ACTION + 1));
  t->bad |= !pipit_input_is_well_formed(&(pipit_event){.button = *button});
}

static void move_active(transfer *t, active_button *active) {
  move_button(t, &active->button);
  MOVE(t, active->position);
  MOVE(t, active->state.presses);
  MOVE(t, active->state.releases);
  move_flag(t, &active->state.held);
  move_flag(t, &active->hidden);
}

static void move_queued(transfer *t, queued_event *queued) {
  pipit_event *const event = &queued->event;
  MOVE(t, event->type);
  move_button(t, &event->button);
  MOVE(t, event->position);
  MOVE(t, event->x);
  MOVE(t, event->y);
  MOVE(t, event->z);
  MOVE(t, queued->samples);
  t->bad |= event->type >= PIPIT_EVENT_CUSTOM || !pipit_input_is_well_formed(event);

  const uint32_t length = move_count(t, queued->text ? (uint32_t)strlen(queued->text) : 0);
  if (length == 0) return;
  if (!t->writer) queued->text = pipit_allocate((size_t)length + 1);
  move_bytes(t, queued->text, length);
}

static void move_input(transfer *t, pipit_input *input) {
  MOVE(t, input->mouse);
  MOVE(t, input->wheel);
  MOVE(t, input->fingers);
  MOVE(t, input->mouse_finger);
  t->bad |= input->mouse_finger < -1 || input->mouse_finger >= PIPIT_MAX_FINGERS;
  for (size_t i = 0; i < PIPIT_MAX_PADS; i++) {
    move_flag(t, &input->pads[i].connected);
    MOVE(t, input->pads[i].axes);
    MOVE(t, input->pads[i].sensors);
  }
  const uint32_t buttons = move_count(t, input->buttons.count);
  for (uint32_t i = 0; i < buttons && !t->bad; i++) {
    if (!t->writer) PIPIT_PUSH(input->buttons, (active_button){0});
    move_active(t, &input->buttons.items[i]);
  }
  const uint32_t waiting = move_count(t, input->queue.count - input->applied);
  for (uint32_t i = 0; i < waiting && !t->bad; i++) {
    if (!t->writer) PIPIT_PUSH(input->queue, (queued_event){0});
    move_queued(t, &input->queue.items[input->applied + i]);
  }
}

const void *pipit_input_save(pipit_input *input, size_t *size) {
  input->saved.count = 0;
  move_input(&(transfer){.writer = input}, input);
  *size = input->saved.count;
  return input->saved.items;
}

bool pipit_input_restore(pipit_input *input, const void *bytes, size_t size) {
  pipit_input other = {.bus = input->bus};
  transfer reader = {.next = bytes, .left = size};
  move_input(&reader, &other);
  const bool good = !reader.bad && reader.left == 0;
  if (good) {
    const pipit_input old = *input;
    memcpy(other.subscriptions, old.subscriptions, sizeof other.subscriptions);
    *input = other;
    other = old;
  }
  pipit_input_release(&other);
  return good;
}
