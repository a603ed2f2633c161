// A power-eight bulb, whose distance estimate takes logarithms near zero.
#version 460 core
#include "toy.glsl"
float bulb(vec3 c, out float trap) {
  vec3 z = c;
  float r = 0., dr = 1.;
  trap = 9.;
  for (int i = 0; i < 6; i++) {
    r = length(z);
    if (r > 2.) break;
    float a = acos(z.y / r) * 8., b = atan(z.z, z.x) * 8.;
    dr = 8. * pow(r, 7.) * dr + 1.;
    z = c + pow(r, 8.) * vec3(sin(a) * cos(b), cos(a), sin(a) * sin(b));
    trap = min(trap, r);
  }
  return .5 * log(r) * r / dr;
}
void mainImage(out vec4 o, vec2 f) {
  vec3 d = normalize(vec3((2. * f - iResolution) / iResolution.y, 1.7));
  vec3 p = vec3(.1 * sin(iTime), 0, -2.4);
  float trap, n = 0.;
  for (; n < 48.; n++) {
    float s = bulb(p, trap);
    if (s < .002 || s > 4.) break;
    p += s * d;
  }
  o = length(p) < 1.5 ? vec4(trap, trap * trap, 1. - n / 48., 1) : vec4(.1 + .1 * d, 1);
}
