// Repeated inversion in a sphere, which divides by the length at the origin.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec3 p = vec3((f - .5 * iResolution) / iResolution.y, 0), sum = p - p;
  for (int i = 0; i < 14; i++) {
    p = abs(p) / dot(p, p) - vec3(.81, .63 + .05 * sin(iTime), .27);
    sum += exp(-3. * abs(p));
  }
  o = vec4(sum / 9., 1);
}
