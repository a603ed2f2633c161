// One step of Conway's game on a wrapping board.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform sampler2D uBoard;
bool alive(ivec2 cell) {
  ivec2 size = textureSize(uBoard, 0);
  return texelFetch(uBoard, (cell + size) % size, 0).r > 0.6;
}
void main() {
  ivec2 cell = ivec2(FlutterFragCoord());
  uint neighbours = 0u;
  for (uint i = 0u; i < 9u; i++) {
    if (i == 4u) continue;
    neighbours |= uint(alive(cell + ivec2(i % 3u, i / 3u) - 1)) << i;
  }
  int count = bitCount(neighbours);
  fragColor = vec4(count == 3 || (count == 2 && alive(cell)), float(count) / 8.0, 0, 1);
}
