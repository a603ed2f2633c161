// Digits drawn from glyphs packed into integers.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform float uScore;
const uint glyphs[10] = uint[](0x7B6Fu, 0x2492u, 0x73E7u, 0x79E7u, 0x49EDu,
                               0x79CFu, 0x7BCFu, 0x4927u, 0x7BEFu, 0x79EFu);
void main() {
  uvec2 p = uvec2(FlutterFragCoord());
  uint value = uint(min(abs(uScore), 9.0) * 1000.0) + p.y / 6u * 37u;
  for (uint place = p.x / 4u; place < 3u; place++) value /= 10u;
  p %= uvec2(4, 6);
  bool on = p.x < 3u && p.y < 5u && bool(glyphs[value % 10u] >> (p.y * 3u + p.x) & 1u);
  fragColor = on ? vec4(0.2, 1.0, 0.4, 1.0) : vec4(0.0, 0.1, 0.0, 1.0);
}
