// Cells around points that a vector PCG hash scatters.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform float uTime;
vec2 scatter(ivec2 cell) {
  uvec2 v = uvec2(cell) * 1664525u + 1013904223u;
  v += v.yx * 1664525u;
  v ^= v >> 16u;
  v += v.yx * 1664525u;
  return vec2(v) * (1.0 / float(0xffffffffu));
}
void main() {
  vec2 p = FlutterFragCoord() / uSize * 4.0 - 2.0, nearest = vec2(8.0);
  for (int j = -1; j <= 1; j++)
    for (int i = -1; i <= 1; i++) {
      vec2 point = 0.5 + 0.4 * sin(uTime + 6.2831 * scatter(ivec2(floor(p)) + ivec2(i, j)));
      float d = distance(vec2(i, j) + point, fract(p));
      if (d < nearest.x) nearest = vec2(d, nearest.x);
      else if (d < nearest.y) nearest.y = d;
    }
  fragColor = vec4(nearest, nearest.y - nearest.x + 0.5, 1.0);
}
