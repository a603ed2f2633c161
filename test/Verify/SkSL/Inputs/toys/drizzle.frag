// Streaks whose columns are shuffled by the sine hash.
#version 460 core
#include "toy.glsl"
#define H(x) fract(sin((x) * 91.37) * 43758.5453)
void mainImage(out vec4 o, vec2 f) {
  vec2 u = f / iResolution;
  vec3 c = mix(vec3(.1, .12, .2), vec3(.3, .35, .5), u.y);
  for (float k = 1.; k < 4.; k++) {
    float column = floor(u.x * 11. * k), y = fract(u.y / k + iTime * k + H(column + k));
    c += step(.96, y) * smoothstep(.5, 0., abs(fract(u.x * 11. * k) - .5)) / k;
  }
  o = vec4(c, 1);
}
