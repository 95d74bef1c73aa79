/* contents.h: a bundle's runtime/contents, and loading the libraries that it lists.

   Its first line is "pipit-bundle 1 GAME-ID".  Each other is "NAME KIND NEEDED-NAME...", the
   engine's first.  KIND is own, spare or stand-in; the last two are loaded only where the system
   has no library of that name. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { PLAYER_MOST_LIBRARIES = 256, PLAYER_MOST_NEEDS = 64 };

typedef enum { PLAYER_NOT_LOADED, PLAYER_FROM_SYSTEM, PLAYER_FROM_BUNDLE } player_origin;

typedef struct {
  const char *name, *needs[PLAYER_MOST_NEEDS + 1];
  bool spare, stand_in;
  player_origin origin;
} player_library;

typedef struct {
  const char *folder, *id;
  player_library libraries[PLAYER_MOST_LIBRARIES];
  size_t count;
  char text[1 << 16];
} player_contents;

/* Reads the contents of the bundle in FOLDER, which must outlive OUT.  False if they are missing or
   damaged. */
bool player_read_contents(const char *folder, player_contents *out);

/* Returns the engine's handle for dlsym, or null with the cause in dlerror.  With ALL_OURS, the
   spares are loaded whatever the system has. */
void *player_load_engine(player_contents *contents, bool all_ours);
