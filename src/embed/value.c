#include "embed/value.h"

#include "bind/handle.h"
#include "bind/primitive.h"

#define MAX_DEPTH 32
#define MAX_ITEMS 1000000
#define MAX_BYTES ((size_t)1 << 30)

/* What is wrong with VALUE, or null.  Its items are taken from *ROOM. */
static const char *fault_of(pipit_value value, int depth, size_t *room) {
  const char *const hollow = "a value has a null pointer", *const huge = "a value is over 1 GiB";
  switch (value.type) {
  case PIPIT_NOTHING:
  case PIPIT_BOOLEAN:
  case PIPIT_INTEGER:
  case PIPIT_NUMBER: return NULL;
  case PIPIT_STRING:
  case PIPIT_SYMBOL:
    if (!value.as.string.text) return hollow;
    return value.as.string.length > MAX_BYTES ? huge : NULL;
  case PIPIT_BYTEVECTOR:
    if (!value.as.bytevector.data && value.as.bytevector.size) return hollow;
    return value.as.bytevector.size > MAX_BYTES ? huge : NULL;
  case PIPIT_HANDLE: return value.as.handle.object && value.as.handle.kind ? NULL : hollow;
  case PIPIT_LIST:
    if (!value.as.list.items && value.as.list.count) return hollow;
    if (depth > MAX_DEPTH) return "lists are nested over 32 deep";
    if (value.as.list.count > *room) return "lists have over a million items";
    *room -= value.as.list.count;
    for (size_t i = 0; i < value.as.list.count; i++) {
      const char *const fault = fault_of(value.as.list.items[i], depth + 1, room);
      if (fault) return fault;
    }
    return NULL;
  default: return "a value is of a type that Scheme cannot be given";
  }
}

pipit_status pipit_check_value(const char *who, pipit_value value) {
  size_t room = MAX_ITEMS;
  const char *const fault = fault_of(value, 1, &room);
  return fault ? pipit_fail(PIPIT_ERROR_ARGUMENT, "%s: %s", who, fault) : PIPIT_OK;
}

static SCM import_text(pipit_value value) {
  return scm_from_stringn(value.as.string.text, value.as.string.length, "UTF-8",
                          SCM_FAILED_CONVERSION_QUESTION_MARK);
}

static SCM import_list(pipit_value value) {
  SCM list = SCM_EOL;
  for (size_t i = value.as.list.count; i-- > 0;)
    list = scm_cons(pipit_import_value(value.as.list.items[i]), list);
  return list;
}

SCM pipit_import_value(pipit_value value) {
  switch (value.type) {
  case PIPIT_BOOLEAN: return scm_from_bool(value.as.boolean);
  case PIPIT_INTEGER: return scm_from_int64(value.as.integer);
  case PIPIT_NUMBER: return scm_from_double(value.as.number);
  case PIPIT_STRING: return import_text(value);
  case PIPIT_SYMBOL: return scm_string_to_symbol(import_text(value));
  case PIPIT_BYTEVECTOR:
    return pipit_from_bytes(value.as.bytevector.data, value.as.bytevector.size);
  case PIPIT_LIST: return import_list(value);
  case PIPIT_HANDLE: return pipit_from_handle(value.as.handle.object, value.as.handle.kind);
  default: return SCM_UNSPECIFIED;
  }
}

static pipit_value export_text(pipit_type type, SCM string) {
  return (pipit_value){type,
                       .as.string = {pipit_to_text(string), scm_c_string_utf8_length(string)}};
}

static pipit_value export_bytevector(SCM bytevector) {
  const size_t size = SCM_BYTEVECTOR_LENGTH(bytevector);
  void *const copy = scm_gc_malloc_pointerless(size + 1, "bytes");
  if (size) memcpy(copy, SCM_BYTEVECTOR_CONTENTS(bytevector), size);
  return pipit_bytevector(copy, size);
}

static pipit_value export_list(SCM list) {
  const size_t count = scm_to_size_t(scm_length(list));
  pipit_value *const items = scm_gc_malloc((count + 1) * sizeof *items, "values");
  for (size_t i = 0; i < count; i++, list = SCM_CDR(list))
    items[i] = pipit_export_value(SCM_CAR(list));
  return pipit_list(items, count);
}

pipit_value pipit_export_value(SCM datum) {
  if (scm_is_null(datum) || scm_is_pair(datum)) return export_list(datum);
  if (scm_is_bool(datum)) return pipit_boolean(scm_is_true(datum));
  if (scm_is_signed_integer(datum, INT64_MIN, INT64_MAX)) return pipit_integer(scm_to_int64(datum));
  if (scm_is_real(datum)) return pipit_number(scm_to_double(datum));
  if (scm_is_string(datum)) return export_text(PIPIT_STRING, datum);
  if (scm_is_symbol(datum)) return export_text(PIPIT_SYMBOL, scm_symbol_to_string(datum));
  if (scm_is_bytevector(datum)) return export_bytevector(datum);
  if (scm_is_vector(datum)) return export_text(PIPIT_OTHER, scm_c_vector_ref(datum, 0));
  return pipit_is_handle(datum) ? pipit_to_handle(datum) : pipit_nothing();
}
