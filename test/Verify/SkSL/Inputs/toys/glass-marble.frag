// Refraction through a ball, with the square root of a miss mixed away.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 p = (2. * f - iResolution) / iResolution.y;
  float h = .7 - dot(p, p);
  vec3 n = normalize(vec3(p, sqrt(max(h, 0.)))), r = refract(vec3(0, 0, -1), n, 1. / 1.45);
  vec2 q = mix(p, p + r.xy / -r.z, step(0., h)) * 5. + iTime;
  o = vec4(vec3(sign(sin(q.x) * sin(q.y)) * .3 + .5) + pow(1. - n.z, 5.) * vec3(.1, .2, .4), 1);
}
