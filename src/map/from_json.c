#include "map/from_json.h"

#include "base/array.h"
#include "format/json.h"
#include "format/number.h"

#include <math.h>
#include <stdlib.h>

/* Under this key, which is no UTF-8 and so in no file, each object is given its line. */
#define LINE_KEY "\xFF"

typedef struct {
  pipit_arena *arena;
  PIPIT_ARRAY(char) text; /* A list of numbers that is being written. */
  pipit_status status;
} translator;

static void mark_lines(json_t *value, pipit_json_cursor *cursor) {
  for (size_t i = 0; i < json_array_size(value); i++) mark_lines(json_array_get(value, i), cursor);
  if (!json_is_object(value)) return;
  const uint32_t line = pipit_json_next_object(cursor);
  const char *key;
  json_t *member;
  json_object_foreach(value, key, member) mark_lines(member, cursor);
  json_object_set_new_nocheck(value, LINE_KEY, json_integer(line));
}

/* Adds to PARENT, which may be null, an element for VALUE. */
static pipit_element *add(translator *t, pipit_element *parent, const char *name, json_t *value) {
  const uint32_t line = (uint32_t)json_integer_value(json_object_get(value, LINE_KEY));
  return pipit_element_add(t->arena, parent, name, line || !parent ? line : parent->line);
}

static const char *keep(translator *t, const char *text) {
  return pipit_arena_text(t->arena, text, strlen(text));
}

/* VALUE as an attribute would have it, or null if it is not a string, number or boolean. */
static const char *scalar_text(translator *t, json_t *value) {
  if (json_is_boolean(value)) return json_is_true(value) ? "true" : "false";
  if (json_is_string(value)) return keep(t, json_string_value(value));
  if (!json_is_real(value)) return NULL;
  char digits[PIPIT_NUMBER_BYTES];
  pipit_print_number(json_real_value(value), digits);
  return keep(t, digits);
}

static void set(translator *t, pipit_element *element, const char *name, json_t *value) {
  const char *const text = scalar_text(t, value);
  if (text) pipit_element_set(t->arena, element, name, text);
}

static bool has_text(json_t *object, const char *key, const char *text) {
  const char *const value = json_string_value(json_object_get(object, key));
  return value && strcmp(value, text) == 0;
}

static void append_number(translator *t, json_t *value, char separator) {
  char digits[PIPIT_NUMBER_BYTES] = "?", *start = digits;
  const double number = json_real_value(value);
  if (json_is_real(value) && number >= 0 && number <= UINT32_MAX && number == floor(number)) {
    start = &digits[sizeof digits - 1]; /* printf would take most of a large map's loading. */
    for (uint32_t rest = (uint32_t)number; rest || !*start; rest /= 10)
      *--start = (char)('0' + rest % 10);
  } else if (json_is_real(value)) {
    pipit_print_number(number, digits);
  }
  while (*start) PIPIT_PUSH(t->text, *start++);
  PIPIT_PUSH(t->text, separator);
}

static const char *take_text(translator *t) {
  const char *const text = pipit_arena_text(t->arena, t->text.items, t->text.count);
  t->text.count = 0;
  return text;
}

#define EACH_ITEM(item, array)                                                                     \
  for (size_t index_ = 0; ((item) = json_array_get(array, index_)); index_++)

static void add_points(translator *t, pipit_element *object, const char *name, json_t *points) {
  if (!json_is_array(points)) return;
  json_t *point;
  EACH_ITEM(point, points) {
    append_number(t, json_object_get(point, "x"), ',');
    append_number(t, json_object_get(point, "y"), ' ');
  }
  pipit_element_set(t->arena, add(t, object, name, NULL), "points", take_text(t));
}

/* The members of a class are saved without their types. */
static const char *apparent_type(json_t *value) {
  const double number = json_real_value(value);
  if (json_is_real(value)) return number == floor(number) && fabs(number) < 1e15 ? "int" : "float";
  return json_is_boolean(value)  ? "bool"
         : json_is_object(value) ? "class"
         : json_is_array(value)  ? "list"
                                 : "string";
}

static void add_properties(translator *t, pipit_element *owner, json_t *properties, json_t *types);

/* TYPE may be null. */
static void set_property(translator *t, pipit_element *property, json_t *type, json_t *value) {
  pipit_element_set(t->arena, property, "type",
                    json_is_string(type) ? scalar_text(t, type) : apparent_type(value));
  set(t, property, "value", value);
  if (json_is_object(value)) add_properties(t, property, value, NULL);
  json_t *item;
  EACH_ITEM(item, value) {
    json_t *const inner = json_object_get(item, "value");
    set_property(t, add(t, property, "item", item), inner ? json_object_get(item, "type") : NULL,
                 inner ? inner : item);
  }
}

/* PROPERTIES is a list; or, inside a class and before Tiled 1.2, an object with TYPES beside it. */
static void add_properties(translator *t, pipit_element *owner, json_t *properties, json_t *types) {
  if (!properties) return;
  pipit_element *const list = add(t, owner, "properties", properties);
  const char *key;
  json_t *item;
  EACH_ITEM(item, properties) {
    pipit_element *const property = add(t, list, "property", item);
    set(t, property, "name", json_object_get(item, "name"));
    set_property(t, property, json_object_get(item, "type"), json_object_get(item, "value"));
  }
  json_object_foreach(properties, key, item) {
    if (strcmp(key, LINE_KEY) == 0) continue;
    pipit_element *const property = add(t, list, "property", item);
    pipit_element_set(t->arena, property, "name", keep(t, key));
    set_property(t, property, json_object_get(types, key), item);
  }
}

static pipit_element *translate(translator *t, pipit_element *parent, const char *name,
                                json_t *object);

static void translate_all(translator *t, pipit_element *parent, const char *name, json_t *array) {
  json_t *item;
  EACH_ITEM(item, array) translate(t, parent, name, item);
}

static void add_image(translator *t, pipit_element *owner, json_t *object) {
  if (!json_is_string(json_object_get(object, "image"))) return;
  pipit_element *const image = add(t, owner, "image", NULL);
  set(t, image, "source", json_object_get(object, "image"));
  set(t, image, "width", json_object_get(object, "imagewidth"));
  set(t, image, "height", json_object_get(object, "imageheight"));
  set(t, image, "trans", json_object_get(object, "transparentcolor"));
}

static void set_tiles(translator *t, pipit_element *element, json_t *data) {
  json_t *item;
  EACH_ITEM(item, data) append_number(t, item, ',');
  element->text = json_is_string(data) ? scalar_text(t, data) : take_text(t);
}

static void add_data(translator *t, pipit_element *layer, json_t *object) {
  pipit_element *const data = add(t, layer, "data", NULL);
  pipit_element_set(t->arena, data, "encoding", pipit_element_get(layer, "encoding", "csv"));
  set(t, data, "compression", json_object_get(object, "compression"));
  set_tiles(t, data, json_object_get(object, "data"));
  json_t *chunk;
  EACH_ITEM(chunk, json_object_get(object, "chunks")) {
    set_tiles(t, translate(t, data, "chunk", chunk), json_object_get(chunk, "data"));
  }
}

static void add_shape(translator *t, pipit_element *element, json_t *object) {
  static const char *const marks[] = {"ellipse", "capsule", "point"};
  for (size_t i = 0; i < PIPIT_COUNT_OF(marks); i++)
    if (json_is_true(json_object_get(object, marks[i]))) add(t, element, marks[i], NULL);
  add_points(t, element, "polygon", json_object_get(object, "polygon"));
  add_points(t, element, "polyline", json_object_get(object, "polyline"));
  json_t *const text = json_object_get(object, "text");
  if (!json_is_object(text)) return;
  pipit_element *const label = translate(t, element, "text", text);
  label->text = pipit_element_get(label, "text", "");
}

static void add_layer(translator *t, pipit_element *parent, json_t *layer) {
  if (has_text(layer, "type", "tilelayer"))
    add_data(t, translate(t, parent, "layer", layer), layer);
  else if (has_text(layer, "type", "objectgroup") || has_text(layer, "type", "imagelayer") ||
           has_text(layer, "type", "group"))
    translate(t, parent, scalar_text(t, json_object_get(layer, "type")), layer);
  else
    t->status =
        pipit_fail_at(add(t, parent, "layer", layer)->line,
                      "this layer's type is not tilelayer, objectgroup, imagelayer or group");
}

/* Each key means the same wherever it is, and the schema drops what is out of place. */
static pipit_element *translate(translator *t, pipit_element *parent, const char *name,
                                json_t *object) {
  static const char *const lists[][2] = {
      {"tilesets", "tileset"}, {"tiles", "tile"}, {"objects", "object"}};
  static const char *const singles[] = {"tileset", "object", "objectgroup", "tileoffset"};
  pipit_element *const element = add(t, parent, name, object);
  const char *key;
  json_t *item;
  json_object_foreach(object, key, item) {
    if (strcmp(key, "data") != 0) set(t, element, keep(t, key), item);
  }
  if (json_is_object(json_object_get(object, "tiles")) || json_object_get(object, "tileproperties"))
    t->status = pipit_fail_at(element->line,
                              "these tiles are in the JSON of Tiled 1.1 or older; save it again");
  add_properties(t, element, json_object_get(object, "properties"),
                 json_object_get(object, "propertytypes"));
  add_image(t, element, object);
  add_shape(t, element, object);
  for (size_t i = 0; i < PIPIT_COUNT_OF(lists); i++)
    translate_all(t, element, lists[i][1], json_object_get(object, lists[i][0]));
  for (size_t i = 0; i < PIPIT_COUNT_OF(singles); i++)
    if (json_is_object(json_object_get(object, singles[i])))
      translate(t, element, singles[i], json_object_get(object, singles[i]));
  if (json_object_get(object, "animation"))
    translate_all(t, add(t, element, "animation", NULL), "frame",
                  json_object_get(object, "animation"));
  EACH_ITEM(item, json_object_get(object, "layers")) add_layer(t, element, item);
  return element;
}

/* Files from before Tiled 1.0, and some from other programs, do not say what they are. */
static const char *kind_of(translator *t, json_t *top) {
  if (json_is_string(json_object_get(top, "type")))
    return scalar_text(t, json_object_get(top, "type"));
  if (!json_object_get(top, "tilewidth")) return "";
  return json_object_get(top, "layers") ? "map" : "tileset";
}

pipit_status pipit_tiled_from_json(const uint8_t *file, size_t length, pipit_arena *arena,
                                   const pipit_element **root) {
  json_t *top;
  translator t = {.arena = arena, .status = pipit_json_parse(file, length, &top)};
  if (t.status != PIPIT_OK) return t.status;
  mark_lines(top, &(pipit_json_cursor){file, file + length, 0});
  *root = translate(&t, NULL, kind_of(&t, top), top);
  json_decref(top);
  free(t.text.items);
  return t.status;
}
