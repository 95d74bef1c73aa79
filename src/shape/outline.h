/* outline.h: paths as FreeType's outlines, in pixels.  Private to this folder. */
#pragma once

#include "shape/shape.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

/* Stores in *OUT the outline of what BRUSH would paint of PATH, seen through TRANSFORM.  It is true
   within VIEW, and simplified beyond.  The caller ends it with FT_Outline_Done, if this succeeds.
 */
pipit_status pipit_outline_make(pipit_rasterizer *rasterizer, const float *path, size_t count,
                                const pipit_brush *brush, pipit_affine transform, pipit_bounds view,
                                FT_Outline *out);
