uniform float time;
uniform float strength = 0.06;

vec4 effect(vec4 color, vec2 uv) {
  return picture(uv + vec2(strength * sin(uv.y * 14.0 + time * 5.0), 0.0));
}
