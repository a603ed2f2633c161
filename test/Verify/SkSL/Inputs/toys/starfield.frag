// Stars placed by the sine hash, glowing as one over the distance.
#version 460 core
#include "toy.glsl"
vec2 hash(vec2 p) { return fract(sin(p * mat2(113.5, 271.9, 57.3, 197.1)) * 39375.3); }
void mainImage(out vec4 o, vec2 f) {
  o = vec4(.02, .02, .08, 1);
  for (float z = 0.; z < 1.; z += .25) {
    vec2 p = (f / iResolution - .5) * mix(9., 1., fract(z + iTime * .1)) + z * 31.;
    vec2 h = hash(floor(p));
    float d = length(fract(p) - .2 - .6 * h);
    o.rgb += .01 / d * smoothstep(.2, .05, d) * vec3(h, 1);
  }
}
