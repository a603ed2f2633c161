// Tiles turned by a hash, at halving scales.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
void main() {
  vec2 p = FlutterFragCoord() / uSize;
  float ink = 0.0;
  for (float scale = 8.0; scale > 1.0; scale /= 2.0) {
    ivec2 tile = ivec2(p * scale);
    vec2 q = fract(p * scale);
    switch ((tile.x * 73856093 ^ tile.y * 19349663) >> 7 & 3) {
    case 0: continue;
    case 1: q.x = 1.0 - q.x;
    case 2: q = q.yx; break;
    }
    ink += abs(min(length(q), length(q - 1.0)) - 0.5) * 2.0 / scale;
  }
  fragColor = vec4(1.0 - ink, 0.9 - ink * 0.5, 0.8, 1.0);
}
