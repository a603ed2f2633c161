// Edge detection with kernels in two-dimensional tables.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform sampler2D uImage;
const float kernel[3][3] = {{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}};
float luma(sampler2D image, ivec2 at) {
  at = clamp(at, ivec2(0), textureSize(image, 0) - 1);
  return dot(texelFetch(image, at, 0).rgb, vec3(0.299, 0.587, 0.114));
}
void main() {
  vec2 gradient = vec2(0);
  for (int i = 0; i < 9; ++i) {
    int x = i % 3, y = i / 3;
    float value = luma(uImage, ivec2(FlutterFragCoord()) + ivec2(x, y) - 1);
    gradient += value * vec2(kernel[y][x], kernel[x][y]);
  }
  fragColor = vec4(vec3(length(gradient)), 1);
}
