// A golfed march through a tunnel of folded sines, tone-mapped by tanh.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 O, vec2 I) {
  O *= 0.;
  for (float i = 0., z = 0., d; i++ < 40.;) {
    vec3 p = z * normalize(vec3(I + I, 0) - iResolution.xyy);
    p.z -= iTime;
    for (d = 1.; d < 9.; d /= .6) p += cos(p.yzx * d + z) / d;
    z += d = .01 + abs(2.6 - length(p.xy)) / 7.;
    O += vec4(5, 2, 1, 0) / d;
  }
  O = tanh(O / 4e3);
}
