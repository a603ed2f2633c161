// Circles packed by repeated inversion.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec3 p = vec3(f / iResolution.y * 1.3, .2 + .1 * sin(iTime));
  float s = 1., k, trap = 9.;
  for (int i = 0; i++ < 7; s *= k, p *= k) {
    p = 2. * fract(.5 * p + .5) - 1.;
    trap = min(trap, dot(p, p));
    k = 1.15 / dot(p, p);
  }
  o = vec4(pow(abs(p.y) / s, .25), trap, log(s) / 9., 1);
}
