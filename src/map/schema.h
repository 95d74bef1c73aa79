/* schema.h: what each element of Tiled's formats may hold, as far as the engine reads it.  As the
   formats ask, all else is ignored. */
#pragma once

#include <stdint.h>

typedef enum {
  PIPIT_FIELD_TEXT,
  PIPIT_FIELD_CHOICE,
  PIPIT_FIELD_FLAG,
  PIPIT_FIELD_INTEGER,
  PIPIT_FIELD_NUMBER,
  PIPIT_FIELD_COLOR,  /* As the integer 0xRRGGBBAA. */
  PIPIT_FIELD_POINTS, /* As bytes: pairs of doubles. */
  PIPIT_FIELD_BYTES
} pipit_field_type;

typedef struct {
  const char *name; /* Null after the last. */
  pipit_field_type type;
  int64_t least, most; /* Of an integer or a number.  If they are equal, any will do. */
  const char *choices; /* Separated by a comma and a space. */
} pipit_field;

typedef struct {
  const char *name;
  const pipit_field *fields, *more_fields; /* Either may be null. */
  const char *children;                    /* Separated like choices. */
} pipit_schema;

/* The schema of the element NAME, or null. */
const pipit_schema *pipit_schema_find(const char *name);

/* The field that holds the value of a custom property of TYPE. */
pipit_field pipit_schema_property_value(const char *type);
