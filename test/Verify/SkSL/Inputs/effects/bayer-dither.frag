// Ordered dithering, with the matrix computed from bits.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform sampler2D uImage;
float threshold(ivec2 p) {
  int value = 0;
  for (int bit = 0; bit < 3; bit++)
    value = value << 2 | ((p.x ^ p.y) >> bit & 1) << 1 | (p.y >> bit & 1);
  return (float(value) + 0.5) / 64.0;
}
void main() {
  vec3 c = texture(uImage, FlutterFragCoord() / uSize).rgb;
  fragColor = vec4(round(c * 3.0 + threshold(ivec2(FlutterFragCoord())) - 0.5) / 3.0, 1.0);
}
