// A median filter that sorts its samples by insertion.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform sampler2D uImage;
void sort(inout float values[5]) {
  for (int i = 1; i < values.length(); i++) {
    float key = values[i];
    int j = i - 1;
    while (j >= 0 && values[j] > key) {
      values[j + 1] = values[j];
      j--;
    }
    values[j + 1] = key;
  }
}
void main() {
  vec2 uv = FlutterFragCoord() / uSize;
  float taps[] = float[](texture(uImage, uv).g, textureOffset(uImage, uv, ivec2(1, 0)).g,
                         textureOffset(uImage, uv, ivec2(-1, 0)).g,
                         textureOffset(uImage, uv, ivec2(0, 1)).g,
                         textureOffset(uImage, uv, ivec2(0, -1)).g);
  sort(taps);
  fragColor = vec4(vec3(taps[2]), 1.0);
}
