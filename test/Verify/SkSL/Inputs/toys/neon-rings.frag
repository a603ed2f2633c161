// Glow as one over a distance that is zero on each ring.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 u = (f + f - iResolution) / iResolution.y, v = u;
  o = vec4(0, 0, 0, 1);
  for (float i = 0.; i < 3.; i++) {
    u = fract(u * 1.4) - .5;
    float d = abs(sin(length(u) * exp(-length(v)) * 7. + iTime)) / 7.;
    o.rgb += (.5 + .5 * cos(i + length(v) * 4. + vec3(0, 2, 4))) * pow(.012 / d, 1.3);
  }
}
