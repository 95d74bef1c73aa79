/* memory.c: what a space carries from one step to the next, as bytes that outlive it.

   They are a header, a record for each collider's id, one for each body, and the touches.  Shapes
   are not among them: whoever described the colliders can do so again. */
#include "collision/collider.h"

typedef struct {
  uint64_t tick;
  uint32_t serial, colliders, bodies, touches;
} header;

typedef struct {
  uint32_t serial;
  uint8_t changed, halted, jumped, borne;
  pipit_matrix matrix;
  pipit_vec settled, settled_across;
} collider_record;

typedef struct {
  pipit_collider_id id;
  uint8_t stirred, drops, crushed;
  pipit_support sides[PIPIT_SIDES];
  pipit_matrix floor_was, parent_was;
} body_record;

typedef struct {
  pipit_collider_id subject, other;
} touch_record;

typedef struct {
  header *head;
  collider_record *colliders;
  body_record *bodies;
  touch_record *touches;
} records;

static size_t size_of(header head) {
  return sizeof head + head.colliders * sizeof(collider_record) +
         head.bodies * sizeof(body_record) + head.touches * sizeof(touch_record);
}

static records records_in(header *head) {
  records found = {head, (collider_record *)(head + 1), NULL, NULL};
  found.bodies = (body_record *)(found.colliders + head->colliders);
  found.touches = (touch_record *)(found.bodies + head->bodies);
  return found;
}

static void remember_body(body_record *record, pipit_collider_id id, const pipit_body *body) {
  record->id = id;
  record->stirred = body->stirred;
  record->drops = body->drops;
  record->crushed = body->crushed;
  memcpy(record->sides, body->sides, sizeof body->sides);
  record->floor_was = body->floor_was;
  record->parent_was = body->parent_was;
}

size_t pipit_space_remember(const pipit_space *space, void *bytes, size_t room) {
  const pipit_collider *const colliders = space->colliders.items;
  header head = {space->tick, space->serial, space->colliders.count, 0, 0};
  for (pipit_collider_id id = 0; id < head.colliders; id++) {
    head.bodies += colliders[id].body != NULL;
    head.touches += colliders[id].feels.count;
  }
  if (size_of(head) > room) return size_of(head);

  records out = records_in(memcpy(bytes, &head, sizeof head));
  for (pipit_collider_id id = 0; id < head.colliders; id++) {
    const pipit_collider *const it = &colliders[id];
    out.colliders[id] = (collider_record){it->serial, it->changed, it->halted,  it->jumped,
                                          it->borne,  it->matrix,  it->settled, it->settled_across};
    if (it->body) remember_body(out.bodies++, id, it->body);
    for (uint32_t i = 0; i < it->feels.count; i++)
      *out.touches++ = (touch_record){id, it->feels.items[i]};
  }
  return size_of(head);
}

static void recall_collider(pipit_space *space, pipit_collider_id id,
                            const collider_record *record) {
  pipit_collider *const collider = pipit_collider_get(space, id);
  if (!collider) return;
  if (!record->serial) {
    pipit_space_remove(space, id);
    return;
  }
  collider->serial = record->serial;
  collider->settled = record->matrix.origin; /* So that it has not travelled. */
  pipit_collider_place(space, id, &(pipit_frame){.matrix = record->matrix}, true);
  collider->settled = record->settled;
  collider->settled_across = record->settled_across;
  collider->halted = record->halted;
  collider->jumped = record->jumped;
  collider->borne = record->borne;
}

static void recall_body(const pipit_space *space, const body_record *record) {
  const pipit_collider *const collider = pipit_collider_get(space, record->id);
  pipit_body *const body = collider ? collider->body : NULL;
  if (!body) return;
  body->stirred = record->stirred;
  body->drops = record->drops;
  body->crushed = record->crushed;
  memcpy(body->sides, record->sides, sizeof body->sides);
  body->floor_was = record->floor_was;
  body->parent_was = record->parent_was;
}

static void recall_touch(const pipit_space *space, touch_record touch) {
  pipit_collider *const subject = pipit_collider_get(space, touch.subject);
  pipit_collider *const other = pipit_collider_get(space, touch.other);
  if (!subject || !other || subject == other || pipit_ids_hold(&subject->feels, touch.other))
    return;
  PIPIT_PUSH(subject->feels, touch.other);
  PIPIT_PUSH(other->felt_by, touch.subject);
}

void pipit_space_recall(pipit_space *space, const void *bytes, size_t size) {
  if (size < sizeof(header) || size < size_of(*(const header *)bytes)) return;
  const records in = records_in((header *)bytes);
  const uint32_t known =
      in.head->colliders < space->colliders.count ? in.head->colliders : space->colliders.count;
  space->tick = in.head->tick;
  space->serial = in.head->serial & INT32_MAX;
  for (pipit_collider_id id = 1; id < known; id++) recall_collider(space, id, &in.colliders[id]);
  for (uint32_t i = 0; i < in.head->bodies; i++) recall_body(space, &in.bodies[i]);
  for (uint32_t i = 0; i < in.head->touches; i++) recall_touch(space, in.touches[i]);
  space->changed.count = 0;
  for (pipit_collider_id id = 1; id < space->colliders.count; id++) {
    space->colliders.items[id].changed = false;
    if (id >= known || in.colliders[id].changed) pipit_collider_mark(space, id);
  }
}
