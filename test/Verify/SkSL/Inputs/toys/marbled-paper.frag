// Sixty rounds of sines feeding each other.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 p = f / iResolution.y * 3.;
  for (float i = 1.; i < 60.; i++) p += .55 / i * sin(i * p.yx + iTime + vec2(0, 1.7));
  o = vec4(.5 + .5 * sin(p.xyx + vec3(0, 1, p.y)), 1);
}
