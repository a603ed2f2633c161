// An image that says where to read it next.
#version 460 core
#include "toy.glsl"
uniform sampler2D iChannel0;
void mainImage(out vec4 o, vec2 f) {
  vec2 u = f / iResolution;
  o = vec4(0);
  for (int i = 0; i < 12; i++) {
    vec4 t = texture(iChannel0, u);
    u = fract(u + .1 * sin(t.xy * 6.283 + iTime));
    o += t / 12.;
  }
}
