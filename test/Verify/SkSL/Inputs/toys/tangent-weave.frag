// Tangents near their poles, squashed by tanh.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 u = f / iResolution * 9. + iTime;
  o = tanh(abs(tan(u.x + sin(u.y)) / tan(u.y + vec4(0, .3, .6, .9))) * .3);
}
