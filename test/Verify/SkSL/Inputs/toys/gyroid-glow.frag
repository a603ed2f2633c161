// Light gathered along a ray that never quite stops at a gyroid.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec3 d = normalize(vec3(f / iResolution - .5, .6)), p = vec3(.4, 1, iTime), c = vec3(0);
  for (int i = 60; i-- > 0;) {
    float s = abs(dot(sin(p), cos(p.zxy)) - .2) * .4 + .02;
    c += (1.2 + sin(p.z + vec3(0, 1, 2))) * 4e-4 / s;
    p += d * s;
  }
  o = vec4(1. - exp(-c), 1);
}
