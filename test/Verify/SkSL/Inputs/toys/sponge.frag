// A folded sponge, shaded by a normal from tiny differences.
#version 460 core
#include "toy.glsl"
float map(vec3 p) {
  float d = max(abs(p.x), max(abs(p.y), abs(p.z))) - 1.;
  for (float s = 1.; s < 20.; s *= 3.) {
    vec3 r = abs(1. - 3. * abs(mod(p * s, 2.) - 1.));
    r = max(r, r.yzx);
    d = max(d, (min(r.x, min(r.y, r.z)) - 1.) / s / 3.);
  }
  return d;
}
void mainImage(out vec4 o, vec2 f) {
  vec3 p = vec3(0, .3, -2.6), d = normalize(vec3(f - .5 * iResolution, iResolution.y));
  mat2 m = mat2(cos(iTime + vec4(0, 11, 33, 0)));
  p.xz *= m, d.xz *= m;
  for (int i = 0; i < 50 && length(p) < 9.; i++) p += d * map(p);
  vec2 e = vec2(1e-4, 0);
  vec3 n = normalize(vec3(map(p + e.xyy), map(p + e.yxy), map(p + e.yyx)) - map(p));
  o = vec4(length(p) < 2. ? .5 + .5 * n : d * d, 1);
}
