/* container.h: whether a sound file is of a known kind, and whole.

   libsndfile plays as much of a cut-off file as there is, but a file that is still being saved must
   not replace the last good one. */
#pragma once

#include "base/status.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Fails unless FILE is a WAV, Ogg, FLAC or MP3 with all the bytes that it declares. */
pipit_status pipit_container_check(const uint8_t *file, size_t length);

/* Whether FILE is an MP3 that does not say how long it plays. */
bool pipit_container_is_bare_mp3(const uint8_t *file, size_t length);

/* The offset of the sound in FILE, past any ID3 tags and their padding. */
size_t pipit_container_start(const uint8_t *file, size_t length);

/* Fails with the message for a file that ends too soon. */
pipit_status pipit_container_cut_off(void);
