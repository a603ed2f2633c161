// A floor in perspective, divided by a height that is zero on the horizon.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 p = f / iResolution - .5, g = vec2(p.x, 1) / abs(p.y);
  g.y += iTime;
  g = abs(fract(g) - .5);
  o = vec4(1, .2, .8, 1) * smoothstep(.2, 0., min(g.x, g.y)) * abs(p.y) * 3. + vec4(0, 0, .2, 0);
}
