// A loop over a uniform array, with a bound that is only known at run time.
#version 460 core
#include <flutter/runtime_effect.glsl>
uniform float uCount;
uniform vec4 uColors[64];
out vec4 color;

void main() {
  color = vec4(0.0);
  for (int i = 0; i < int(uCount); i++)
    color += uColors[i] * FlutterFragCoord().y;
}
