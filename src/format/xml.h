/* xml.h: an XML document as a tree of elements that know their lines.  Expat does the parsing.

   A document may not declare entities, so none can grow as it is read. */
#pragma once

#include "format/arena.h"
#include "format/failure.h"

#define PIPIT_MAX_XML_BYTES (256 << 20)
#define PIPIT_MAX_XML_DEPTH 128
#define PIPIT_MAX_XML_ELEMENTS (1 << 22)

typedef struct pipit_attribute {
  const char *name, *value;
  const struct pipit_attribute *next;
} pipit_attribute;

/* All text is UTF-8, whatever the file's encoding. */
typedef struct pipit_element {
  const char *name;
  const char *text; /* The text inside an element without children; otherwise "". */
  const pipit_attribute *attributes;
  struct pipit_element *first, *last; /* Children. */
  struct pipit_element *next;
  uint32_t line;
} pipit_element;

/* The tree is in ARENA, which the caller frees whether or not this fails. */
pipit_status pipit_xml_parse(const uint8_t *file, size_t length, pipit_arena *arena,
                             const pipit_element **root);

/* The value of ELEMENT's attribute NAME, or FALLBACK. */
const char *pipit_element_get(const pipit_element *element, const char *name, const char *fallback);

/* The first element called NAME among ELEMENT and the siblings after it, or null. */
const pipit_element *pipit_element_find(const pipit_element *element, const char *name);

/* The first child called NAME, or null.  PARENT may be null. */
static inline const pipit_element *pipit_element_child(const pipit_element *parent,
                                                       const char *name) {
  return parent ? pipit_element_find(parent->first, name) : NULL;
}

/* Loops with CHILD over PARENT's children called NAME. */
#define PIPIT_EACH_CHILD(child, parent, name)                                                      \
  for (const pipit_element *(child) = pipit_element_child(parent, name); (child);                  \
       (child) = pipit_element_find((child)->next, name))

/* For making a tree by hand.  The strings are not copied.  PARENT is null for the root. */
pipit_element *pipit_element_add(pipit_arena *arena, pipit_element *parent, const char *name,
                                 uint32_t line);
void pipit_element_set(pipit_arena *arena, pipit_element *element, const char *name,
                       const char *value);
