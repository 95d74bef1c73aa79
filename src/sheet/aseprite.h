/* aseprite.h: Aseprite's own files, with the visible layers of each frame flattened. */
#pragma once

#include "sheet/sheet.h"

#define PIPIT_MAX_LAYERS 4096
#define PIPIT_MAX_LAYER_DEPTH 32
#define PIPIT_MAX_CELS (1 << 22) /* Layers times frames. */

pipit_status pipit_aseprite_read(const uint8_t *file, size_t length, pipit_sheet *sheet);
