// A ray steps through a grid of cubes.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
bool solid(ivec3 c) { return c.y < -2 + ((c.x ^ c.z) & 1) || max(abs(c.x), abs(c.z)) > 6; }
void main() {
  vec3 ray = normalize(vec3((uSize * 0.51 - FlutterFragCoord()) / uSize.y, 0.83));
  vec3 eye = vec3(0.31, 0.43, 0.17), delta = abs(1.0 / ray);
  ivec3 cell = ivec3(floor(eye)), direction = ivec3(sign(ray));
  vec3 side = (sign(ray) * (vec3(cell) - eye + 0.5) + 0.5) * delta;
  bvec3 axis = bvec3(false);
  while (!solid(cell)) {
    axis = lessThanEqual(side, min(side.yzx, side.zxy));
    side += vec3(axis) * delta;
    cell += ivec3(axis) * direction;
  }
  fragColor = vec4(vec3(dot(vec3(axis), vec3(0.5, 1.0, 0.75))) * vec3(cell & 3) / 3.0, 1.0);
}
