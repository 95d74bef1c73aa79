uniform float progress;
uniform sampler2D previous;

vec4 effect(vec4 color, vec2 uv) {
  float away = length((uv - 0.5) * picture_size()) / length(0.5 * picture_size());
  return away < progress ? color : texture(previous, uv);
}
