// Integer patterns from coordinates that land on whole numbers.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  ivec2 p = ivec2(f / iResolution * 54. + floor(iTime * 8.));
  int v = (p.x ^ p.y) * 37 & 255, w = abs(p.x * p.y) % 7;
  o = vec4(float(v) / 255., float(w) / 6., float(v >> 5) / 7., 1);
}
