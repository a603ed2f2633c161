// A zoom without end, through the logarithm of the radius.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  f -= .5 * iResolution;
  f = vec2(log(length(f)) - iTime, atan(f.y, f.x)) * mat2(5, 2, -2, 5) / 6.283;
  o = smoothstep(.45, .3, length(fract(f) - .5)) * (.6 + .4 * cos(floor(f.x) + vec4(0, 2, 4, 0)));
}
