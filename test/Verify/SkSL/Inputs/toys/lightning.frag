// A bolt displaced by triangle waves, whose glow is an inverse power.
#version 460 core
#include "toy.glsl"
#define TRI(x) abs(fract(x) - .5)
void mainImage(out vec4 o, vec2 f) {
  vec2 u = f / iResolution - .5;
  float a = .5;
  for (float k = 2.; k < 200.; k *= 2.13) u.x += (a *= .55) * (TRI(u.y * k + TRI(u.x * k + iTime)) - .25);
  o = vec4(vec3(.3, .4, 1) * pow(.03 / abs(u.x), .8), 1);
}
