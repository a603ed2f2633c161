// A grid of towers, crossed with reciprocals of a direction that has zeros.
#version 460 core
#include "toy.glsl"
void mainImage(out vec4 o, vec2 f) {
  vec3 d = normalize(vec3(f - .5 * iResolution, iResolution.y)), p = vec3(.5, 1.5, iTime);
  vec3 cell = floor(p), next = (cell + step(0., d) - p) / d, side;
  int i = 0;
  for (; i < 30 && cell.y > mod(cell.x * cell.z + cell.x, 5.) - 3.; i++) {
    side = step(next, next.yzx) * step(next, next.zxy);
    next += side / abs(d);
    cell += side * sign(d);
  }
  o = vec4((side * .6 + .3) * (1. - float(i) / 30.), 1);
}
