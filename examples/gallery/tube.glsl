// An old television: a bulge, dark corners and lines.
vec4 effect(vec4 color, vec2 uv) {
  vec2 off = uv - 0.5;
  vec2 bent = uv + off * dot(off, off) * 0.25;
  if (bent != clamp(bent, 0.0, 1.0)) return vec4(0.0, 0.0, 0.0, 1.0);
  float lines = 0.88 + 0.12 * sin(screen_position().y * 2.094);
  return vec4(picture(bent).rgb * lines * (1.15 - dot(off, off)), 1.0);
}
