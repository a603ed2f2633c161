// A loop whose index reaches a uniform array through a function.
#version 460 core
#include <flutter/runtime_effect.glsl>
uniform float uCount;
uniform vec4 uColors[64];
out vec4 color;

vec4 getColor(int index) { return uColors[index]; }

void main() {
  color = vec4(0.0);
  for (int i = 0; i < 64; i++) {
    if (i >= int(uCount))
      break;
    color += getColor(i) * FlutterFragCoord().y;
  }
}
