/* json.h: JSON as people save it.  Jansson does the parsing, and its values are the result. */
#pragma once

#include "format/failure.h"

#include <jansson.h>
#include <stdbool.h>

#define PIPIT_MAX_JSON_BYTES (256 << 20)
#define PIPIT_MAX_JSON_DEPTH 128
#define PIPIT_MAX_JSON_VALUES (1 << 24)

/* Parses an object or an array, in UTF-8 with or without a byte order mark.  Every number is a
   real, to be read with json_number_value.  The caller gives *ROOT to json_decref. */
pipit_status pipit_json_parse(const uint8_t *file, size_t length, json_t **root);

/* Whether FILE begins as a JSON object does. */
bool pipit_is_json(const uint8_t *file, size_t length);

/* Jansson's values do not know their lines.  A walk that meets every object in the order of the
   file can follow the text with this.  Set AT and END, and leave LINE zero. */
typedef struct {
  const uint8_t *at, *end;
  uint32_t line;
} pipit_json_cursor;

/* Returns the line on which the next object opens. */
uint32_t pipit_json_next_object(pipit_json_cursor *cursor);
