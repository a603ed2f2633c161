// A radial blur whose float counter may or may not take its last step.
#version 460 core
#include "toy.glsl"
uniform sampler2D iChannel0;
void mainImage(out vec4 o, vec2 f) {
  vec2 u = f / iResolution - .5;
  vec4 sum = vec4(0);
  for (float s = 1.; s >= .3; s -= .05) sum += vec4(texture(iChannel0, u * s + .5).rgb, 1) * s * s;
  o = sum / sum.a;
}
