/* painter.h: draws layouts through the current pen, a quad for each glyph. */
#pragma once

#include "text/atlas.h"
#include "text/layout.h"

typedef enum {
  PIPIT_ALIGN_START,
  PIPIT_ALIGN_LEFT,
  PIPIT_ALIGN_CENTER,
  PIPIT_ALIGN_RIGHT,
  PIPIT_ALIGN_END,
  PIPIT_ALIGNMENTS
} pipit_align;

typedef struct {
  uint32_t end;  /* The index of the first character that it does not colour. */
  uint32_t rgba; /* 0xRRGGBBAA */
} pipit_color_run;

typedef struct {
  pipit_point at; /* Where the top left of the text's box goes, */
  bool centered;  /* or its centre. */
  pipit_align align;
  const pipit_color_run *runs; /* At least one, in order.  The last goes on to the end. */
  size_t run_count;
} pipit_text_look;

/* A zeroed painter is ready.  It serves one renderer, and is released along with it. */
typedef struct {
  pipit_atlas *smooth, *crisp;
} pipit_painter;

pipit_status pipit_painter_draw(pipit_painter *painter, pipit_gfx *gfx, const pipit_layout *layout,
                                const pipit_text_look *look);
void pipit_painter_release(pipit_painter *painter);
