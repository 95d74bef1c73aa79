#include "map/document.h"

#include "base/array.h"
#include "format/json.h"
#include "format/number.h"
#include "map/from_json.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  pipit_arena *arena;
  uint64_t cells;
} reader;

static bool is_listed(const char *word, const char *list) {
  const size_t length = strlen(word);
  for (const char *at = list; *at; at += strspn(at, ", ")) {
    const size_t span = strcspn(at, ",");
    if (span == length && memcmp(at, word, length) == 0) return true;
    at += span;
  }
  return false;
}

/* Tiled puts alpha first, and may leave out the sign. */
static bool parse_color(const char *text, int64_t *out) {
  text += *text == '#';
  const size_t digits = strspn(text, "0123456789abcdefABCDEF");
  if (text[digits] || (digits != 6 && digits != 8)) return false;
  const uint32_t argb = (uint32_t)strtoul(text, NULL, 16) | (digits == 6 ? 0xFF000000U : 0);
  *out = (int64_t)(argb & 0xFFFFFF) << 8 | argb >> 24;
  return true;
}

static bool parse_points(reader *r, const char *text, pipit_block *out) {
  size_t pairs = 0;
  for (const char *at = text; *at; at++) pairs += *at == ',';
  if (pairs > strlen(text) / 3) return false;
  double *const numbers = pipit_arena_allocate(r->arena, pairs * 2 * sizeof *numbers);
  for (size_t i = 0; i < pairs * 2; i++)
    if (!pipit_scan_number(&text, &numbers[i]) || numbers[i] > 1e9 || numbers[i] < -1e9 ||
        (i % 2 == 0 && *text++ != ','))
      return false;
  *out = (pipit_block){numbers, pairs * 2 * sizeof *numbers};
  return !text[strspn(text, " \t\r\n")];
}

static bool parse_value(reader *r, const pipit_field *field, const char *text,
                        pipit_tiled_value *value) {
  switch (field->type) {
  case PIPIT_FIELD_FLAG:
    value->integer = is_listed(text, "1, true");
    return value->integer || is_listed(text, "0, false");
  case PIPIT_FIELD_INTEGER:
    return pipit_parse_integer(text, field->least, field->most, &value->integer);
  case PIPIT_FIELD_NUMBER:
    return pipit_parse_number(text, &value->number) &&
           (field->least == field->most ||
            (value->number >= (double)field->least && value->number <= (double)field->most));
  case PIPIT_FIELD_COLOR: return parse_color(text, &value->integer);
  case PIPIT_FIELD_POINTS: return parse_points(r, text, &value->block);
  default:
    value->text = text;
    return field->type == PIPIT_FIELD_TEXT || is_listed(text, field->choices);
  }
}

static pipit_status reject(const pipit_element *element, const pipit_field *field,
                           const char *text) {
  static const char *const kinds[] = {[PIPIT_FIELD_CHOICE] = "one of ",
                                      [PIPIT_FIELD_FLAG] = "true or false",
                                      [PIPIT_FIELD_INTEGER] = "a whole number",
                                      [PIPIT_FIELD_NUMBER] = "a number",
                                      [PIPIT_FIELD_COLOR] = "a colour such as #ff8000",
                                      [PIPIT_FIELD_POINTS] = "a list of points such as 0,0 8,4"};
  char range[64] = "";
  if (field->least != field->most)
    snprintf(range, sizeof range, " from %" PRId64 " to %" PRId64, field->least, field->most);
  return pipit_fail_at(element->line, "this %s's %s is \"%.40s\", which is not %s%s", element->name,
                       field->name, text, kinds[field->type],
                       field->choices ? field->choices : range);
}

static void add_value(reader *r, pipit_tiled_part *part, pipit_tiled_value value) {
  pipit_tiled_value *const kept = pipit_arena_allocate(r->arena, sizeof *kept);
  *kept = value;
  kept->next = part->values;
  part->values = kept;
}

/* Where text is not what is wanted, an empty value is as good as none. */
static pipit_status read_value(reader *r, const pipit_element *element, const pipit_field *field,
                               const char *text, pipit_tiled_part *part) {
  if (!text || (!*text && field->type != PIPIT_FIELD_TEXT)) return PIPIT_OK;
  pipit_tiled_value value = {.name = field->name, .type = field->type};
  if (!parse_value(r, field, text, &value)) return reject(element, field, text);
  add_value(r, part, value);
  return PIPIT_OK;
}

static pipit_status read_fields(reader *r, const pipit_element *element, const pipit_field *field,
                                pipit_tiled_part *part) {
  pipit_status status = PIPIT_OK;
  for (; status == PIPIT_OK && field && field->name; field++)
    status = read_value(r, element, field, pipit_element_get(element, field->name, NULL), part);
  return status;
}

/* What an element holds besides its plain attributes and its children. */
static pipit_status read_contents(reader *r, const pipit_element *element, pipit_tiled_part *part) {
  const pipit_element *const data = pipit_element_child(element, "data");
  pipit_tiled_value value = {.type = PIPIT_FIELD_BYTES};
  pipit_status status = PIPIT_OK;
  if (is_listed(element->name, "property, item")) {
    const pipit_field field = pipit_schema_property_value(pipit_element_get(element, "type", ""));
    return read_value(r, element, &field, pipit_element_get(element, "value", element->text), part);
  }
  if (strcmp(element->name, "text") == 0) {
    value = (pipit_tiled_value){.name = "text", .type = PIPIT_FIELD_TEXT, .text = element->text};
  } else if (strcmp(element->name, "layer") == 0) {
    value.name = "cells";
    status = pipit_read_layer_data(element, r->arena, &r->cells, &value.block);
  } else if (strcmp(element->name, "image") == 0 && data) {
    value.name = "file";
    status = pipit_read_base64(data, r->arena, &value.block);
  }
  if (value.name) add_value(r, part, value);
  return status;
}

static pipit_status read_part(reader *r, const pipit_element *element, pipit_tiled_part *part) {
  const pipit_schema *const schema = pipit_schema_find(element->name);
  *part = (pipit_tiled_part){.name = schema->name, .line = element->line};
  pipit_status status = read_fields(r, element, schema->fields, part);
  if (status == PIPIT_OK) status = read_fields(r, element, schema->more_fields, part);
  if (status == PIPIT_OK) status = read_contents(r, element, part);
  const pipit_tiled_part **link = &part->first;
  for (const pipit_element *at = element->first; at && status == PIPIT_OK; at = at->next) {
    if (!is_listed(at->name, schema->children)) continue;
    pipit_tiled_part *const child = pipit_arena_allocate(r->arena, sizeof *child);
    status = read_part(r, at, child);
    *link = child;
    link = &child->next;
  }
  return status;
}

pipit_status pipit_tiled_read(const uint8_t *file, size_t length, pipit_arena *arena,
                              const pipit_tiled_part **root) {
  const pipit_element *top;
  const pipit_status status = pipit_is_json(file, length)
                                  ? pipit_tiled_from_json(file, length, arena, &top)
                                  : pipit_xml_parse(file, length, arena, &top);
  if (status != PIPIT_OK) return status;
  if (!is_listed(top->name, "map, tileset, template"))
    return pipit_fail_at(top->line, "this is not one of Tiled's maps, tilesets or templates");
  pipit_tiled_part *const part = pipit_arena_allocate(arena, sizeof *part);
  *root = part;
  return read_part(&(reader){.arena = arena}, top, part);
}
