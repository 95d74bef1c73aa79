#include "format/xml.h"

#include "base/array.h"

#include <expat.h>
#include <stdbool.h>
#include <stdlib.h>

pipit_element *pipit_element_add(pipit_arena *arena, pipit_element *parent, const char *name,
                                 uint32_t line) {
  pipit_element *const element = pipit_arena_allocate(arena, sizeof *element);
  *element = (pipit_element){.name = name, .text = "", .line = line};
  if (parent) {
    *(parent->last ? &parent->last->next : &parent->first) = element;
    parent->last = element;
  }
  return element;
}

void pipit_element_set(pipit_arena *arena, pipit_element *element, const char *name,
                       const char *value) {
  pipit_attribute *const attribute = pipit_arena_allocate(arena, sizeof *attribute);
  *attribute = (pipit_attribute){name, value, element->attributes};
  element->attributes = attribute;
}

const char *pipit_element_get(const pipit_element *element, const char *name,
                              const char *fallback) {
  for (const pipit_attribute *at = element->attributes; at; at = at->next)
    if (strcmp(at->name, name) == 0) return at->value;
  return fallback;
}

const pipit_element *pipit_element_find(const pipit_element *element, const char *name) {
  while (element && strcmp(element->name, name) != 0) element = element->next;
  return element;
}

typedef struct {
  XML_Parser parser;
  pipit_arena *arena;
  pipit_element *open[PIPIT_MAX_XML_DEPTH];
  uint32_t depth, elements;
  PIPIT_ARRAY(char) text; /* Since the last tag. */
  pipit_status status;    /* Expat may call a handler once more after it is stopped. */
} builder;

static uint32_t current_line(const builder *b) {
  return (uint32_t)XML_GetCurrentLineNumber(b->parser);
}

static void stop(builder *b, pipit_status status) {
  b->status = status;
  XML_StopParser(b->parser, XML_FALSE);
}

static const char *keep(builder *b, const char *text) {
  return pipit_arena_text(b->arena, text, strlen(text));
}

static void open_element(void *context, const char *name, const char **attributes) {
  builder *const b = context;
  const uint32_t line = current_line(b);
  if (b->depth == PIPIT_MAX_XML_DEPTH)
    stop(b, pipit_fail_at(line, "elements are nested more than %d deep", PIPIT_MAX_XML_DEPTH));
  if (++b->elements > PIPIT_MAX_XML_ELEMENTS)
    stop(b, pipit_fail_at(line, "there are more than %d elements", PIPIT_MAX_XML_ELEMENTS));
  if (b->status != PIPIT_OK) return;
  pipit_element *const element =
      pipit_element_add(b->arena, b->depth ? b->open[b->depth - 1] : NULL, keep(b, name), line);
  for (; *attributes; attributes += 2)
    pipit_element_set(b->arena, element, keep(b, attributes[0]), keep(b, attributes[1]));
  b->open[b->depth++] = element;
  b->text.count = 0;
}

static void close_element(void *context, const char *name __attribute__((unused))) {
  builder *const b = context;
  if (b->status != PIPIT_OK) return;
  pipit_element *const element = b->open[--b->depth];
  if (!element->first && b->text.count)
    element->text = pipit_arena_text(b->arena, b->text.items, b->text.count);
}

static void add_text(void *context, const char *text, int length) {
  builder *const b = context;
  if (length <= 0) return;
  PIPIT_RESERVE(b->text, b->text.count + (uint32_t)length);
  memcpy(b->text.items + b->text.count, text, (size_t)length);
  b->text.count += (uint32_t)length;
}

/* Entities and default attributes, which both multiply text, are declared between brackets. */
static void check_doctype(void *context, const char *name,
                          const char *system __attribute__((unused)),
                          const char *public __attribute__((unused)), int has_brackets) {
  builder *const b = context;
  if (has_brackets)
    stop(b, pipit_fail_at(current_line(b),
                          "<!DOCTYPE %.40s> has declarations of its own, which are not supported",
                          name));
}

static pipit_status explain(const builder *b) {
  const enum XML_Error error = XML_GetErrorCode(b->parser);
  const bool cut_off = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
                       error == XML_ERROR_PARTIAL_CHAR || error == XML_ERROR_UNCLOSED_CDATA_SECTION;
  if (!cut_off) return pipit_fail_at(current_line(b), "bad XML: %s", XML_ErrorString(error));
  if (!b->depth) return pipit_fail_at(current_line(b), "the file is cut off");
  return pipit_fail_at(current_line(b), "the file is cut off inside <%.40s>",
                       b->open[b->depth - 1]->name);
}

pipit_status pipit_xml_parse(const uint8_t *file, size_t length, pipit_arena *arena,
                             const pipit_element **root) {
  if (length == 0) return pipit_fail_at(0, "the file is empty");
  if (length > PIPIT_MAX_XML_BYTES)
    return pipit_fail_at(0, "the file is larger than %d MiB", PIPIT_MAX_XML_BYTES >> 20);
  builder b = {.parser = XML_ParserCreate(NULL), .arena = arena, .status = PIPIT_OK};
  if (!b.parser) return pipit_fail(PIPIT_ERROR_PLATFORM, "out of memory");
  XML_SetUserData(b.parser, &b);
  XML_SetElementHandler(b.parser, open_element, close_element);
  XML_SetCharacterDataHandler(b.parser, add_text);
  XML_SetStartDoctypeDeclHandler(b.parser, check_doctype);
  if (XML_Parse(b.parser, (const char *)file, (int)length, XML_TRUE) != XML_STATUS_OK &&
      b.status == PIPIT_OK)
    b.status = explain(&b);
  XML_ParserFree(b.parser);
  free(b.text.items);
  *root = b.open[0];
  return b.status;
}
