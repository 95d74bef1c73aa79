#include "gfx/style.h"

pipit_style pipit_style_of(pipit_target target) {
  const pipit_pixel_rect area = target.area;
  return (pipit_style){.target = target,
                       .clip = {(float)area.x, (float)area.y, (float)(area.x + area.width),
                                (float)(area.y + area.height)}};
}

/* Edges are rounded, not sizes, so that neighbouring clips meet without a gap. */
static float snap_edge(float edge, float low, float high) {
  return pipit_min(pipit_max(roundf(edge), low), high);
}

void pipit_style_clip(pipit_style *style, pipit_affine box) {
  const pipit_bounds exact = pipit_affine_bounds(box), outer = style->clip;
  const float left = snap_edge(exact.left, outer.left, outer.right);
  const float top = snap_edge(exact.top, outer.top, outer.bottom);
  style->clip = (pipit_bounds){left, top, snap_edge(exact.right, left, outer.right),
                               snap_edge(exact.bottom, top, outer.bottom)};

  const bool upright = (box.b == 0 && box.c == 0) || (box.a == 0 && box.d == 0);
  if (upright || style->edge_count + 4 > PIPIT_MAX_CLIP_EDGES) return;
  const pipit_affine m = pipit_affine_invert(box);
  const float edges[4][3] = {
      {m.a, m.c, m.tx}, {-m.a, -m.c, 1 - m.tx}, {m.b, m.d, m.ty}, {-m.b, -m.d, 1 - m.ty}};
  memcpy(style->edges[style->edge_count], edges, sizeof edges);
  style->edge_count += 4;
}
