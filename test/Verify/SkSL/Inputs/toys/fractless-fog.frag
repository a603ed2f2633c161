// Noise from a hash of products, which magnifies each rounding.
#version 460 core
#include "toy.glsl"
float hash(vec2 p) {
  vec3 q = fract(p.xyx * vec3(.1171, .1303, .0937));
  q += dot(q, q.zxy + 27.61);
  return fract((q.x + q.z) * q.y);
}
void mainImage(out vec4 o, vec2 f) {
  vec2 p = f / iResolution.y * 5. + iTime;
  float v = 0., a = 1.;
  for (int k = 0; k < 4; k++, p += p + 7.) {
    vec2 i = floor(p), w = smoothstep(0., 1., p - i);
    v += (a *= .5) * mix(mix(hash(i), hash(i + vec2(1, 0)), w.x),
                         mix(hash(i + vec2(0, 1)), hash(i + 1.), w.x), w.y);
  }
  o = vec4(v * v, v, sqrt(v), 1);
}
