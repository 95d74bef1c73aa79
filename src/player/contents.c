#include "player/contents.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

static bool read_text(player_contents *contents) {
  char name[PATH_MAX + 32];
  snprintf(name, sizeof name, "%s/runtime/contents", contents->folder);
  FILE *const file = fopen(name, "rb");
  if (!file) return false;
  const size_t length = fread(contents->text, 1, sizeof contents->text - 1, file);
  contents->text[length] = '\0';
  fclose(file);
  return length < sizeof contents->text - 1;
}

static bool parse_library(char *line, player_library *out) {
  char *rest = NULL;
  out->name = strtok_r(line, " ", &rest);
  const char *const kind = strtok_r(NULL, " ", &rest);
  if (!kind) return false;
  out->spare = strcmp(kind, "spare") == 0;
  out->stand_in = strcmp(kind, "stand-in") == 0;
  for (size_t i = 0; (out->needs[i] = strtok_r(NULL, " ", &rest)); i++)
    if (i == PLAYER_MOST_NEEDS) return false;
  return true;
}

bool player_read_contents(const char *folder, player_contents *out) {
  static const char heading[] = "pipit-bundle 1 ";
  out->folder = folder;
  if (!read_text(out) || strncmp(out->text, heading, sizeof heading - 1) != 0) return false;
  char *rest = NULL;
  out->id = strtok_r(out->text + sizeof heading - 1, "\r\n", &rest);
  for (char *line; out->id && (line = strtok_r(NULL, "\r\n", &rest));)
    if (out->count == PLAYER_MOST_LIBRARIES || !parse_library(line, &out->libraries[out->count++]))
      return false;
  return out->count > 0;
}

static player_library *find_unloaded(player_contents *contents, const char *name) {
  for (player_library *library = contents->libraries;
       library < contents->libraries + contents->count; library++)
    if (library->origin == PLAYER_NOT_LOADED && strcmp(library->name, name) == 0) return library;
  return NULL;
}

static void *open_file(const player_contents *contents, const char *name) {
  char file[PATH_MAX + NAME_MAX + 32];
  snprintf(file, sizeof file, "%s/runtime/lib/%s", contents->folder, name);
  return dlopen(file, RTLD_NOW);
}

static void give_name(const player_contents *contents, const char *name) {
  void *const namer = open_file(contents, "namer.so");
  bool (*const name_library)(const char *) =
      namer ? (bool (*)(const char *))dlsym(namer, "player_name_library") : NULL;
  if (name_library) name_library(name);
}

/* Once a library is loaded, it answers to its name wherever it came from.  So loading what each
   needs beforehand takes no search path, which would reach the drivers and other programs too. */
static void *load(player_contents *contents, player_library *library, bool all_ours) {
  const bool last_resort = library->stand_in || (library->spare && !all_ours);
  void *const system = last_resort ? dlopen(library->name, RTLD_NOW) : NULL;
  library->origin = system ? PLAYER_FROM_SYSTEM : PLAYER_FROM_BUNDLE;
  if (system) return system;
  for (const char *const *name = library->needs; *name; name++) {
    player_library *const needed = find_unloaded(contents, *name);
    if (needed && !load(contents, needed, all_ours)) return NULL;
  }
  void *const ours = open_file(contents, library->name);
  if (ours) give_name(contents, library->name);
  return ours;
}

void *player_load_engine(player_contents *contents, bool all_ours) {
  return load(contents, &contents->libraries[0], all_ours);
}
