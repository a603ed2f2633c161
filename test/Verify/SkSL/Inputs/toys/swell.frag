// Waves that drag each other's coordinates, found by bisection.
#version 460 core
#include "toy.glsl"
float sea(vec2 p) {
  float h = 0., w = 1., a = 0.;
  for (float k = 1.; k < 6.; k *= 1.35) {
    vec2 d = vec2(sin(a += 2.4), cos(a));
    float x = dot(d, p) * k + iTime, e = exp(sin(x) - 1.);
    p -= d * e * cos(x) * w * .3;
    h += e * (w *= .7);
  }
  return h * .4;
}
void mainImage(out vec4 o, vec2 f) {
  vec3 d = normalize(vec3(f / iResolution - vec2(.5, 1.1), .8));
  float lo = 0., hi = -2. / d.y, t;
  for (int i = 0; i < 12; i++) (t = .5 * (lo + hi)) * d.y + 2. > sea(t * d.xz) ? lo = t : hi = t;
  o = vec4(mix(vec3(0, .1, .2) + sea(t * d.xz), vec3(.7, .8, .9), 1. - exp(-.05 * t)), 1);
}
