/* stand_in.c: with each .ld file here, a library that stands in on a system without the real one.
   Debian's SDL and HarfBuzz link those for parts of theirs that the engine never uses, and they
   would be a sixth of a game's archive. */
#include <stdlib.h>

void player_absent(void) { abort(); }
