// Rays bent by the fifth power of their distance to a point.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec3 p = vec3(0, .6, -7), v = normalize(vec3((f - .5 * iResolution) / iResolution.y, 1)), c = vec3(0);
  float spin = dot(cross(p, v), cross(p, v));
  for (int i = 0; i < 70; i++) {
    float r = length(p);
    if (r < 1.) break;
    p += .2 * (v -= .3 * spin * p / pow(r, 5.));
    c += vec3(1, .5, .2) * exp(-20. * p.y * p.y) * (1.2 + sin(atan(p.z, p.x) * 3. - iTime)) / r / r;
  }
  o = vec4(c / (1. + c), 1);
}
