uniform vec4 ink = vec4(1.0);
uniform float amount;

vec4 effect(vec4 color, vec2 uv) {
  return vec4(mix(color.rgb, ink.rgb, amount), color.a);
}
