// Smoothly joined spheres with a soft shadow that starts at distance zero.
#version 460 core
#include "toy.glsl"
float join(float a, float b) { return -log(exp(-9. * a) + exp(-9. * b)) / 9.; }
float map(vec3 p) {
  return min(p.y + .6, join(length(p - vec3(.5 * sin(iTime), 0, 0)) - .45, length(p + .3) - .35));
}
void mainImage(out vec4 o, vec2 f) {
  vec3 d = normalize(vec3((f - .5 * iResolution) / iResolution.y, 1)), p = vec3(0, 0, -2);
  float t = 0., h, light = 1.;
  for (int i = 0; i < 64; i++) {
    t += h = map(p + t * d);
    if (h < 1e-3 || t > 7.) break;
  }
  p += t * d + vec3(0, .02, 0);
  for (float s = 0.; s < 2.; s += .125) light = min(light, 6. * map(p + s * vec3(.5, .8, -.3)) / s);
  o = vec4(vec3(.9, .8, .6) * clamp(light, .1, 1.) * exp(-.2 * t), 1);
}
