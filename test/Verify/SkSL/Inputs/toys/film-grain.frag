// A vignette from a power of a product, under sine-hash grain.
#version 460 core
#include "toy.glsl"
uniform sampler2D iChannel0;
void mainImage(out vec4 o, vec2 f) {
  vec2 u = f / iResolution;
  o = texture(iChannel0, u) * pow(16. * u.x * u.y * (1. - u.x) * (1. - u.y), .3);
  o.rgb += .08 * fract(sin(dot(f + iTime, vec2(17.13, 63.71))) * 51713.7) - .04;
}
