/* container.h: whether a sound file is of a known kind, and whole.

   libsndfile plays as much of a cut-off file as there is, but a file that is still being saved must
   not replace the last good one. */
#pragma once

#include "base/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Fails unless FILE is a WAV, Ogg, FLAC or MP3 with all the bytes that it declares.  Stores in
 *STATES_LENGTH whether it says how long it plays: a decoder only guesses that of a bare MP3. */
pipit_status pipit_container_check(const uint8_t *file, size_t length, bool *states_length);

/* Fails with the message for a file that ends too soon. */
pipit_status pipit_container_cut_off(void);
