#include "map/schema.h"

#include "map/lattice.h"

#define FAR 1000000000 /* In pixels. */

#define TEXT(name)                                                                                 \
  { name, PIPIT_FIELD_TEXT, 0, 0, NULL }
#define CHOICE(name, choices)                                                                      \
  { name, PIPIT_FIELD_CHOICE, 0, 0, choices }
#define FLAG(name)                                                                                 \
  { name, PIPIT_FIELD_FLAG, 0, 0, NULL }
#define INTEGER(name, least, most)                                                                 \
  { name, PIPIT_FIELD_INTEGER, least, most, NULL }
#define NUMBER(name)                                                                               \
  { name, PIPIT_FIELD_NUMBER, -FAR, FAR, NULL }
#define COLOR(name)                                                                                \
  { name, PIPIT_FIELD_COLOR, 0, 0, NULL }
#define POINTS(name)                                                                               \
  { name, PIPIT_FIELD_POINTS, 0, 0, NULL }
#define PIXELS(name, least) INTEGER(name, least, PIPIT_MAX_TILE_SIDE)
#define ID(name) INTEGER(name, 0, PIPIT_GID_MASK)
#define FIELDS(...) ((const pipit_field[]){__VA_ARGS__, {0}})

#define VALUE_TYPE CHOICE("type", "string, int, float, bool, color, file, object, class, list")
#define LAYERS "layer, objectgroup, imagelayer, group"

static const pipit_field map_fields[] = {
    TEXT("class"),
    CHOICE("orientation", "orthogonal, isometric, staggered, hexagonal"),
    CHOICE("renderorder", "right-down, right-up, left-down, left-up"),
    CHOICE("staggeraxis", "x, y"),
    CHOICE("staggerindex", "odd, even"),
    INTEGER("width", 0, PIPIT_MAX_CELL),
    INTEGER("height", 0, PIPIT_MAX_CELL),
    PIXELS("tilewidth", 1),
    PIXELS("tileheight", 1),
    PIXELS("hexsidelength", 0),
    NUMBER("parallaxoriginx"),
    NUMBER("parallaxoriginy"),
    COLOR("backgroundcolor"),
    FLAG("infinite"),
    {0}};

static const pipit_field tileset_fields[] = {
    INTEGER("firstgid", 1, PIPIT_GID_MASK),
    TEXT("source"),
    TEXT("name"),
    PIXELS("tilewidth", 0),
    PIXELS("tileheight", 0),
    PIXELS("spacing", 0),
    PIXELS("margin", 0),
    CHOICE("objectalignment", "unspecified, topleft, top, topright, left, center, right, "
                              "bottomleft, bottom, bottomright"),
    CHOICE("tilerendersize", "tile, grid"),
    CHOICE("fillmode", "stretch, preserve-aspect-fit"),
    {0}};

static const pipit_field layer_fields[] = {ID("id"),
                                           TEXT("name"),
                                           TEXT("class"),
                                           NUMBER("opacity"),
                                           FLAG("visible"),
                                           COLOR("tintcolor"),
                                           NUMBER("offsetx"),
                                           NUMBER("offsety"),
                                           NUMBER("parallaxx"),
                                           NUMBER("parallaxy"),
                                           TEXT("mode"),
                                           {0}};

/* Tiled 1.9 alone wrote the class of a tile or an object as "class", not "type". */
static const pipit_field class_fields[] = {TEXT("type"), TEXT("class"), {0}};

static const pipit_field object_fields[] = {
    ID("id"),           TEXT("name"),      TEXT("template"), INTEGER("gid", 0, UINT32_MAX),
    NUMBER("x"),        NUMBER("y"),       NUMBER("width"),  NUMBER("height"),
    NUMBER("rotation"), NUMBER("opacity"), FLAG("visible"),  {0}};

static const pipit_schema schemas[] = {
    {"map", map_fields, NULL, "properties, tileset, " LAYERS},
    {"template", NULL, NULL, "tileset, object"},
    {"tileset", tileset_fields, NULL, "properties, image, tileoffset, tile"},
    {"tileoffset", FIELDS(NUMBER("x"), NUMBER("y")), NULL, ""},
    {"image",
     FIELDS(TEXT("source"), COLOR("trans"), INTEGER("width", -1, FAR), INTEGER("height", -1, FAR)),
     NULL, ""},
    {"tile", class_fields,
     FIELDS(ID("id"), PIXELS("x", 0), PIXELS("y", 0), PIXELS("width", 0), PIXELS("height", 0)),
     "properties, image, objectgroup, animation"},
    {"animation", NULL, NULL, "frame"},
    {"frame", FIELDS(ID("tileid"), INTEGER("duration", 0, INT32_MAX)), NULL, ""},
    {"layer", layer_fields,
     FIELDS(INTEGER("width", 0, PIPIT_MAX_CELL), INTEGER("height", 0, PIPIT_MAX_CELL)),
     "properties"},
    {"objectgroup", layer_fields, FIELDS(CHOICE("draworder", "topdown, index")),
     "properties, object"},
    {"imagelayer", layer_fields, FIELDS(FLAG("repeatx"), FLAG("repeaty"), NUMBER("x"), NUMBER("y")),
     "properties, image"},
    {"group", layer_fields, NULL, "properties, " LAYERS},
    {"object", class_fields, object_fields,
     "properties, ellipse, capsule, point, polygon, polyline, text"},
    {"ellipse", NULL, NULL, ""},
    {"capsule", NULL, NULL, ""},
    {"point", NULL, NULL, ""},
    {"polygon", FIELDS(POINTS("points")), NULL, ""},
    {"polyline", FIELDS(POINTS("points")), NULL, ""},
    {"text",
     FIELDS(TEXT("fontfamily"), INTEGER("pixelsize", 0, 4096), FLAG("wrap"), COLOR("color"),
            CHOICE("halign", "left, center, right, justify"),
            CHOICE("valign", "top, center, bottom")),
     NULL, ""},
    {"properties", NULL, NULL, "property"},
    {"property", FIELDS(TEXT("name"), VALUE_TYPE), NULL, "properties, item"},
    {"item", FIELDS(VALUE_TYPE), NULL, "properties, item"}};

const pipit_schema *pipit_schema_find(const char *name) {
  for (size_t i = 0; i < PIPIT_COUNT_OF(schemas); i++)
    if (strcmp(schemas[i].name, name) == 0) return &schemas[i];
  return NULL;
}

pipit_field pipit_schema_property_value(const char *type) {
  static const pipit_field typed[] = {INTEGER("int", -(1LL << 53), 1LL << 53),
                                      {"float", PIPIT_FIELD_NUMBER, 0, 0, NULL},
                                      FLAG("bool"),
                                      COLOR("color"),
                                      ID("object")};
  pipit_field field = TEXT(NULL);
  for (size_t i = 0; i < PIPIT_COUNT_OF(typed); i++)
    if (strcmp(typed[i].name, type) == 0) field = typed[i];
  field.name = "value";
  return field;
}
