// A gradient with a variable number of stops.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform float uCount;
uniform vec4 uColors[8];
uniform float uWidths[8];
void main() {
  int count = clamp(int(uCount * 4.0) + 4, 2, 8), i = 0;
  float t = FlutterFragCoord().x / uSize.x;
  for (; i < count - 2 && t > 0.1 + abs(uWidths[i]) * 0.2; ++i)
    t -= 0.1 + abs(uWidths[i]) * 0.2;
  fragColor = mix(uColors[i], uColors[min(i + 1, count - 1)], t);
}
