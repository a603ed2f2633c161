// Value noise from the sine hash, fed back into its own coordinates.
#version 460 core
#include "toy.glsl"
float hash(vec2 p) { return fract(sin(dot(p, vec2(41.3, 289.1))) * 45758.5); }
float noise(vec2 p) {
  vec2 i = floor(p), f = fract(p), e = vec2(0, 1);
  f *= f * (3. - f - f);
  return mix(mix(hash(i), hash(i + e.yx), f.x), mix(hash(i + e), hash(i + 1.), f.x), f.y);
}
float fbm(vec2 p) {
  float v = 0.;
  for (float a = .5; a > .05; a *= .5) v += a * noise(p), p *= mat2(1.7, 1.1, -1.1, 1.7);
  return v;
}
void mainImage(out vec4 o, vec2 f) {
  vec2 p = 3. * f / iResolution.y;
  o = vec4(fbm(p + 2. * fbm(p + iTime)) * vec3(1, .8, .6), 1);
}
