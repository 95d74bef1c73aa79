uniform float amount = 0.0;

vec4 effect(vec4 color, vec2 uv) {
  return vec4(mix(color.rgb, vec3(1.0), amount), color.a);
}
