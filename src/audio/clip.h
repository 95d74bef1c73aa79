/* clip.h: what is asked of a whole sound: whether its file is good, its samples and its outline. */
#pragma once

#include "audio/reader.h"

/* Describes FILE, which stays encoded, in *OUT.  Fails if it is cut off or past a limit.  Of a file
   that states its length only the end is decoded, so this is quick however long it plays. */
pipit_status pipit_clip_inspect(const uint8_t *file, size_t length, pipit_clip *out);

/* Stores COUNT frames of CLIP, from FIRST on, in SAMPLES.  Fails if any is missing. */
pipit_status pipit_clip_read(const pipit_clip *clip, int64_t first, int64_t count, float *samples);

/* Cuts CLIP into COLUMNS equal parts, and stores in PEAKS, for each channel of each, its lowest and
   its highest sample, or zero if that is beyond them. */
pipit_status pipit_clip_peaks(const pipit_clip *clip, int32_t columns, float *peaks);
