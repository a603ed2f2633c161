// A height field marched in steps that grow with the distance.
#version 460 core
#include "toy.glsl"
float ground(vec2 p) {
  float h = 0.;
  for (float s = 1.; s < 17.; s += s, p = p * mat2(.8, .6, -.6, .8) + 1.3)
    h += (1. - abs(sin(p.x * s) * cos(p.y * s))) / s;
  return h * .5;
}
void mainImage(out vec4 o, vec2 f) {
  vec3 d = normalize(vec3(f / iResolution - vec2(.5, .7), 1)), p;
  float t = .1;
  do {
    p = vec3(0, 1.6, iTime) + t * d;
    t *= 1.07;
  } while (t < 20. && p.y > ground(p.xz));
  o = vec4(mix(vec3(.4, .3, .2) * p.y, vec3(.6, .7, .9), min(t / 20., 1.)), 1);
}
