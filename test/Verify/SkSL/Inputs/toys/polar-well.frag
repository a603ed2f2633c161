// A tunnel whose depth is one over the radius, and whose angle has no value at the centre.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec2 p = (2. * f - iResolution) / iResolution.y;
  vec2 u = vec2(atan(p.y, p.x) / 3.14159, .4 / length(p) + iTime);
  float tile = mod(floor(u.x * 6.) + floor(u.y * 4.), 2.);
  o = vec4(vec3(.9, .5, .2) * (.3 + tile) * length(p), 1);
}
