// A golfed loop that relies on unset variables being zero, beside channels that do not.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  float glow, i = 0.;
  vec2 u = f / iResolution - .5;
  for (; i++ < 9.;) glow += .01 / length(u - .4 * sin(i * vec2(1, 1.7) + iTime));
  o = vec4(u.x > .3 ? glow : 0., u * u, 1);
}
