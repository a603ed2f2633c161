// The logistic map, from its calm range into chaos.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 u = f / iResolution;
  float r = 2.7 + 1.3 * u.x, x = .3 + .1 * sin(iTime), near = 0., growth = 0.;
  for (int i = 0; i < 90; i++) {
    x *= r * (1. - x);
    near += exp(-60. * abs(x - u.y));
    growth += log(abs(r - 2. * r * x));
  }
  o = vec4(near / 20., growth / 90., x, 1);
}
