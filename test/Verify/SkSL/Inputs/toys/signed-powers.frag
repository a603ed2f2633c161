// A superellipse from powers of coordinates that are negative in three quadrants.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 p = (2. * f - iResolution) / iResolution.y;
  float d = pow(p.x, 4.) + pow(p.y, 4.);
  o = vec4(smoothstep(.5, .4, d), .5 + .5 * sin(p * 4. + iTime), 1);
}
