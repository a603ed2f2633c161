// A Julia set with a smooth count, which takes the logarithm of a negative one inside.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 z = 1.4 * (2. * f - iResolution) / iResolution.y, c = .78 * cos(iTime + 2. - vec2(0, 1.57));
  float n = 0.;
  while (dot(z, z) < 64. && ++n < 120.) z = mat2(z, -z.y, z.x) * z + c;
  o = .5 + .5 * cos(.3 * (n - log2(log2(dot(z, z)))) + vec4(0, .7, 1.4, 0));
}
