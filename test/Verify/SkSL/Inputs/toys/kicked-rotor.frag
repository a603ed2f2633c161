// The standard map, with islands of order in a chaotic sea.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 s = f / iResolution * 6.2832, start = s;
  float closest = 9., k = .6 + .3 * sin(iTime);
  for (int i = 0; i < 40; i++) {
    s.x += s.y += k * sin(s.x);
    s = mod(s, 6.2832);
    closest = min(closest, distance(s, start));
  }
  o = vec4(s / 6.2832, closest, 1);
}
