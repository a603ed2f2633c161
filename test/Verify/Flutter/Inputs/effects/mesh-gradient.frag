// Arrays of each stride, and arrays of one element.
#version 460 core
#include <flutter/runtime_effect.glsl>

uniform vec2 uSize;
uniform float uCount;
uniform vec3 uColors[5];
uniform float uWeights[5];
uniform vec2 uPoints[5];
uniform vec3 uBase[1];
uniform float uAlpha[1];
uniform vec4 uEdge[2];
out vec4 fragColor;

void main() {
  vec2 uv = FlutterFragCoord() / uSize;
  vec3 sum = uBase[0];
  for (int i = 0; i < 5; ++i) {
    if (float(i) > uCount * 5.0)
      break;
    vec2 d = uv - uPoints[i];
    sum += uColors[i] * uWeights[i] / (1.0 + dot(d, d));
  }
  fragColor = vec4(sum, uAlpha[0]) + mix(uEdge[0], uEdge[1], uv.x);
}
