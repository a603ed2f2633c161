// Colours reduced to 16 bits, and matched to a packed palette.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform sampler2D uImage;
const uint colors[4] = {0xFF0F380Fu, 0xFF306230u, 0xFF0FAC8Bu, 0xFF0FBC9Bu};
void main() {
  uint bits = packUnorm4x8(texture(uImage, FlutterFragCoord() / uSize)) & 0xFFF8FCF8u;
  vec4 reduced = unpackUnorm4x8(bits), best = vec4(9.0);
  for (int i = 3; i >= 0; i--) {
    vec4 candidate = unpackUnorm4x8(colors[i]);
    if (distance(candidate, reduced) < distance(best, reduced)) best = candidate;
  }
  fragColor = mix(best, reduced, float(bitfieldExtract(bits, 6, 2)) / 3.0);
}
