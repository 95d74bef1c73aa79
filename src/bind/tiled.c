/* tiled.c: Tiled's files, for Scheme. */
#include "bind/primitive.h"
#include "format/json.h"
#include "map/document.h"

static SCM from_value(const pipit_tiled_value *value) {
  switch (value->type) {
  case PIPIT_FIELD_TEXT: return pipit_from_text(value->text);
  case PIPIT_FIELD_CHOICE: return scm_from_utf8_symbol(value->text);
  case PIPIT_FIELD_FLAG: return scm_from_bool(value->integer);
  case PIPIT_FIELD_INTEGER:
  case PIPIT_FIELD_COLOR: return scm_from_int64(value->integer);
  case PIPIT_FIELD_NUMBER: return scm_from_double(value->number);
  default: return pipit_from_bytes(value->block.bytes, value->block.length);
  }
}

static SCM from_part(const pipit_tiled_part *part) {
  SCM values = SCM_EOL, children = SCM_EOL;
  for (const pipit_tiled_value *value = part->values; value; value = value->next)
    values = scm_acons(scm_from_utf8_symbol(value->name), from_value(value), values);
  for (const pipit_tiled_part *child = part->first; child; child = child->next)
    children = scm_cons(from_part(child), children);
  return scm_list_4(scm_from_utf8_symbol(part->name), scm_from_uint32(part->line), values,
                    scm_reverse_x(children, SCM_EOL));
}

static void free_arena(void *arena) { pipit_arena_free(arena); }

static SCM last_fault(void) {
  return scm_cons(pipit_from_text(pipit_last_error()), scm_from_uint32(pipit_last_error_line()));
}

PRIMITIVE(read_tiled, "%read-tiled", 1, (SCM file),
          "Return the bytevector FILE as (NAME LINE VALUES CHILDREN), or else (CAUSE . LINE).") {
  const size_t length = scm_c_bytevector_length(file);
  pipit_arena arena = {0};
  const pipit_tiled_part *root;
  scm_dynwind_begin(0);
  scm_dynwind_unwind_handler(free_arena, &arena, SCM_F_WIND_EXPLICITLY);
  const SCM result =
      pipit_tiled_read(pipit_to_bytes(file, length), length, &arena, &root) == PIPIT_OK
          ? from_part(root)
          : last_fault();
  scm_dynwind_end();
  scm_remember_upto_here_1(file);
  return result;
}

PRIMITIVE(is_json_map, "%json-map?", 1, (SCM file),
          "Return whether the JSON in the bytevector FILE is a map, or else (CAUSE . LINE).") {
  const size_t length = scm_c_bytevector_length(file);
  json_t *top;
  if (pipit_json_parse(pipit_to_bytes(file, length), length, &top) != PIPIT_OK) return last_fault();
  const bool is_map = json_object_get(top, "layers") && json_object_get(top, "tilewidth");
  json_decref(top);
  scm_remember_upto_here_1(file);
  return scm_from_bool(is_map);
}
