// Newton's method for a cubic, whose derivative vanishes at the centre.
#version 460 core
#include "toy.glsl"
#define MUL(a, b) (mat2(a, -(a).y, (a).x) * (b))
void mainImage(out vec4 o, vec2 f) {
  vec2 z = (2. * f - iResolution) / iResolution.y * (1.5 + .3 * sin(iTime));
  float effort = 0.;
  for (int i = 0; i < 16; i++) {
    vec2 s = MUL(z, z), e = MUL(s, z) - vec2(1, 0);
    z -= MUL(e, vec2(s.x, -s.y)) / (3. * dot(s, s));
    effort += min(1., length(e));
  }
  o = vec4((.5 + .5 * cos(atan(z.y, z.x) + vec3(0, 2.1, 4.2))) * (1. - effort / 16.), 1);
}
