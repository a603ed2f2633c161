// A Lorenz orbit drawn by its distance to the pixel.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 u = (f / iResolution - vec2(.5, 0)) * 50.;
  vec3 p = vec3(1. + iTime, 2, 20);
  float glow = 0.;
  for (int i = 0; i < 250; i++) {
    p += .015 * vec3(10. * (p.y - p.x), p.x * (28. - p.z) - p.y, p.x * p.y - p.z * 8. / 3.);
    glow += .03 / dot(u - p.xz, u - p.xz);
  }
  o = vec4(glow, sqrt(glow) * .6, glow * glow, 1);
}
