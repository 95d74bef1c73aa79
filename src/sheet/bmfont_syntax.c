#include "sheet/bmfont_syntax.h"

#include "base/array.h"
#include "format/number.h"
#include "sheet/bytes.h"

#include <stdio.h>
#include <stdlib.h>

#define MAX_FIELDS 32
#define BLANKS " \t\r"

typedef struct {
  pipit_bmfont_visitor *visit;
  void *context;
} visitor;

typedef struct {
  pipit_element element;
  pipit_attribute fields[MAX_FIELDS];
  uint32_t count;
} entry;

static void add_field(entry *to, const char *name, const char *value) {
  if (to->count == MAX_FIELDS) return;
  to->fields[to->count] = (pipit_attribute){name, value, to->element.attributes};
  to->element.attributes = &to->fields[to->count++];
}

static pipit_status visit_all(const pipit_element *element, visitor to) {
  pipit_status status = PIPIT_OK;
  for (; element && status == PIPIT_OK; element = element->next)
    status = element->first ? visit_all(element->first, to) : to.visit(element, to.context);
  return status;
}

static pipit_status scan_xml(pipit_bytes file, visitor to) {
  pipit_arena arena = {0};
  const pipit_element *root = NULL;
  pipit_status status = pipit_xml_parse(file.at, file.left, &arena, &root);
  if (status == PIPIT_OK) status = visit_all(root, to);
  pipit_arena_free(&arena);
  return status;
}

/* Ends the string at END, and returns what follows it. */
static char *cut(char *end) {
  if (!*end) return end;
  *end = '\0';
  return end + 1;
}

/* Nothing is escaped, as in letter=""", so a quote closes a value only before a blank. */
static char *closing_quote(char *value) {
  while (*value && !(*value == '"' && strchr(BLANKS, value[1]))) value++;
  return value;
}

/* A line is a word and then NAME=VALUE for each field.  This cuts LINE to pieces. */
static void split_line(char *line, entry *out) {
  line += strspn(line, BLANKS);
  out->element.name = line;
  for (line = cut(line + strcspn(line, BLANKS)); *line;) {
    char *const name = line + strspn(line, BLANKS), *const end = name + strcspn(name, "=" BLANKS);
    const bool has_value = *end == '=';
    line = cut(end);
    if (!has_value) continue;
    const bool quoted = *line == '"';
    char *const value = line + quoted;
    line = cut(quoted ? closing_quote(value) : value + strcspn(value, BLANKS));
    add_field(out, name, value);
  }
}

/* How many entries the last "chars" or "kernings" line has promised that have not come yet. */
static int64_t still_owed(const pipit_element *line, int64_t owed) {
  if (!strcmp(line->name, "char") || !strcmp(line->name, "kerning")) return owed - 1;
  if (strcmp(line->name, "chars") != 0 && strcmp(line->name, "kernings") != 0) return owed;
  return pipit_parse_integer(pipit_element_get(line, "count", ""), 0, INT32_MAX, &owed) ? owed : 0;
}

static pipit_status scan_text(pipit_bytes file, visitor to) {
  pipit_arena arena = {0};
  char *rest = pipit_arena_text(&arena, (const char *)file.at, file.left);
  const char *const newline = strchr(rest, '\n') ? "\n" : "\r";
  pipit_status status = PIPIT_OK;
  int64_t owed = 0;
  uint32_t number = 0;
  while (*rest && status == PIPIT_OK) {
    char *const line = rest;
    rest = cut(line + strcspn(line, newline));
    entry found = {.element.line = ++number};
    split_line(line, &found);
    owed = still_owed(&found.element, owed);
    status = to.visit(&found.element, to.context);
  }
  pipit_arena_free(&arena);
  /* Real files are often out by one. */
  if (status == PIPIT_OK && owed > 1)
    return pipit_fail_at(number, "the file is cut off, or its count is too high by %lld",
                         (long long)owed);
  return status;
}

typedef struct {
  const char *name; /* Null for bytes that do not matter. */
  int8_t bytes;     /* Negative if it has a sign. */
} binary_field;

typedef struct {
  const char *name;
  bool repeats;
  binary_field fields[10];
} binary_block;

enum { INFO = 1, COMMON, PAGES, CHARS, KERNINGS };

static const binary_block binary_blocks[] = {
    [INFO] = {"info", false, {{"size", -2}}},
    [COMMON] = {"common", false, {{"lineHeight", 2}, {"base", 2}, {NULL, 6}, {"packed", 1}}},
    [CHARS] = {"char",
               true,
               {{"id", -4},
                {"x", 2},
                {"y", 2},
                {"width", 2},
                {"height", 2},
                {"xoffset", -2},
                {"yoffset", -2},
                {"xadvance", -2},
                {"page", 1},
                {"chnl", 1}}},
    [KERNINGS] = {"kerning", true, {{"first", -4}, {"second", -4}, {"amount", -2}}}};

static int32_t take_field(pipit_bytes *block, binary_field field) {
  if (field.bytes == -2) return pipit_take_i16(block);
  const uint32_t value = pipit_take_number(block, (size_t)abs(field.bytes));
  /* The format numbers its bits from the top, and some writers from the bottom. */
  return strcmp(field.name, "packed") ? (int32_t)value : (value & 0x81) != 0;
}

static pipit_status scan_record(pipit_bytes *block, const binary_block *kind, visitor to) {
  entry found = {.element.name = kind->name};
  char numbers[PIPIT_COUNT_OF(kind->fields)][PIPIT_NUMBER_BYTES];
  for (size_t i = 0; i < PIPIT_COUNT_OF(kind->fields); i++) {
    const binary_field field = kind->fields[i];
    if (field.name) {
      snprintf(numbers[i], sizeof numbers[i], "%d", take_field(block, field));
      add_field(&found, field.name, numbers[i]);
    } else {
      pipit_take(block, (size_t)field.bytes);
    }
  }
  return block->overrun ? pipit_fail_at(0, "the block of %s is damaged", kind->name)
                        : to.visit(&found.element, to.context);
}

static pipit_status scan_page_name(pipit_bytes *block, uint32_t id, visitor to) {
  const char *const name = (const char *)block->at;
  pipit_take(block, strnlen(name, block->left) + 1);
  if (block->overrun) return pipit_fail_at(0, "the block of pages is damaged");
  entry found = {.element.name = "page"};
  char number[PIPIT_NUMBER_BYTES];
  snprintf(number, sizeof number, "%u", id);
  add_field(&found, "id", number);
  add_field(&found, "file", name);
  return to.visit(&found.element, to.context);
}

static pipit_status scan_binary(pipit_bytes file, visitor to) {
  pipit_take(&file, 3);
  const uint8_t version = pipit_take_u8(&file);
  if (version != 3)
    return pipit_fail_at(0, "a binary BMFont of version %u; only 3 is read", version);
  pipit_status status = PIPIT_OK;
  while (file.left && status == PIPIT_OK) {
    const uint8_t kind = pipit_take_u8(&file);
    pipit_bytes block = pipit_take(&file, pipit_take_u32(&file));
    if (file.overrun) return pipit_fail_at(0, "the file is cut off");
    if (kind < INFO || kind > KERNINGS) continue;
    for (uint32_t i = 0; block.left && status == PIPIT_OK; i++)
      if (kind == PAGES)
        status = scan_page_name(&block, i, to);
      else if (!i || binary_blocks[kind].repeats)
        status = scan_record(&block, &binary_blocks[kind], to);
      else
        break;
  }
  return status;
}

static bool starts_with(pipit_bytes file, const char *text) {
  return file.left >= strlen(text) && !memcmp(file.at, text, strlen(text));
}

pipit_status pipit_bmfont_scan(const uint8_t *file, size_t length, pipit_bmfont_visitor *visit,
                               void *context) {
  const visitor to = {visit, context};
  pipit_bytes whole = {file, length, false};
  if (!length) return pipit_fail_at(0, "the file is empty");
  if (starts_with(whole, "BMF")) return scan_binary(whole, to);
  if (starts_with(whole, "\xFF\xFE<") || starts_with(whole, "\xFE\xFF")) return scan_xml(whole, to);
  if (starts_with(whole, "\xFF\xFE")) return pipit_fail_at(0, "this is UTF-16; save it as UTF-8");
  if (starts_with(whole, "\xEF\xBB\xBF")) pipit_take(&whole, 3);
  pipit_bytes text = whole;
  while (text.left && *text.at <= ' ') pipit_take(&text, 1);
  return starts_with(text, "<") ? scan_xml(whole, to) : scan_text(whole, to);
}
