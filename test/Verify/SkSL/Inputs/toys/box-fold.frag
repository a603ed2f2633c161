// A box-folding fractal, marched with a threshold and shaded by the count of steps.
#version 460 core
#include "toy.glsl"
float map(vec3 c) {
  vec4 z = vec4(c, 1);
  for (int i = 0; i < 9; i++) {
    z.xyz = 2. * clamp(z.xyz, -1., 1.) - z.xyz;
    z = z * vec4(-1.8, -1.8, -1.8, 1.8) / clamp(dot(z.xyz, z.xyz), .25, 1.) + vec4(c, 1);
  }
  return (length(z.xyz) - 1.) / z.w;
}
void mainImage(out vec4 o, vec2 f) {
  vec3 p = vec3(sin(iTime), .7, -4), d = normalize(vec3(f / iResolution - .5, .7));
  float n = 0., s;
  while (n++ < 60. && (s = map(p)) > 4e-4 && s < 9.) p += s * d;
  o = vec4(vec3(1. - n / 60.) * (.7 + .3 * sin(p * 3.)), 1);
}
