#include "format/json.h"

#include <string.h>

static size_t mark_length(const uint8_t *file, size_t length) {
  return length >= 3 && memcmp(file, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

bool pipit_is_json(const uint8_t *file, size_t length) {
  size_t at = mark_length(file, length);
  while (at < length && file[at] <= ' ') at++;
  return at < length && file[at] == '{';
}

/* The next byte that is outside any string, or -1 at the end. */
static int next_byte(pipit_json_cursor *cursor) {
  for (bool quoted = false; cursor->at < cursor->end;) {
    const uint8_t byte = *cursor->at++;
    cursor->line += byte == '\n';
    if (byte == '"')
      quoted = !quoted;
    else if (!quoted)
      return byte;
    else if (byte == '\\' && cursor->at < cursor->end)
      cursor->at++;
  }
  return -1;
}

uint32_t pipit_json_next_object(pipit_json_cursor *cursor) {
  for (int byte = 0; byte != '{' && byte >= 0;) byte = next_byte(cursor);
  return cursor->line + 1;
}

/* Jansson has no limits that can be set, so they are checked before it starts. */
static pipit_status check_limits(pipit_json_cursor cursor) {
  int32_t depth = 0, values = 0;
  for (int byte; (byte = next_byte(&cursor)) >= 0;) {
    depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
    values += byte == ',' ? 1 : byte == '{' || byte == '[' ? 4 : 0; /* By the memory they take. */
    if (depth > PIPIT_MAX_JSON_DEPTH)
      return pipit_fail_at(cursor.line + 1, "values are nested more than %d deep",
                           PIPIT_MAX_JSON_DEPTH);
    if (values > PIPIT_MAX_JSON_VALUES)
      return pipit_fail_at(cursor.line + 1, "there are too many values (the limit is %d numbers)",
                           PIPIT_MAX_JSON_VALUES);
  }
  return PIPIT_OK;
}

pipit_status pipit_json_parse(const uint8_t *file, size_t length, json_t **root) {
  *root = NULL;
  const size_t start = mark_length(file, length);
  if (length == start) return pipit_fail_at(0, "the file is empty");
  if (length > PIPIT_MAX_JSON_BYTES)
    return pipit_fail_at(0, "the file is larger than %d MiB", PIPIT_MAX_JSON_BYTES >> 20);
  const pipit_status status = check_limits((pipit_json_cursor){file + start, file + length, 0});
  if (status != PIPIT_OK) return status;

  json_error_t error;
  *root = json_loadb((const char *)file + start, length - start, JSON_DECODE_INT_AS_REAL, &error);
  if (*root) return PIPIT_OK;
  const uint32_t line = error.line > 0 ? (uint32_t)error.line : 0;
  return json_error_code(&error) == json_error_premature_end_of_input
             ? pipit_fail_at(line, "the file is cut off")
             : pipit_fail_at(line, "bad JSON: %s", error.text);
}
