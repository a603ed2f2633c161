// Integers and truth values, which an app can only set as floats.
#version 460 core
#include <flutter/runtime_effect.glsl>

uniform vec2 uSize;
uniform int uMode;
uniform bool uInvert;
uniform ivec2 uCells;
uniform uint uFlags;
uniform bvec3 uChannels;
uniform int uSteps[3];
uniform float uStrength = 0.5;
out vec4 fragColor;

void main() {
  vec2 uv = FlutterFragCoord() / uSize;
  vec3 color = vec3(uv * vec2(uCells), uStrength);
  switch (uMode) {
  case 0:
    color = color.gbr;
    break;
  case 1:
    color += vec3(uSteps[0], uSteps[1], uSteps[2]) / 8.0;
    break;
  default:
    color *= float(uMode) / 4.0;
  }
  if ((uFlags & 2u) != 0u)
    color.b += 0.25;
  color = mix(color, vec3(0.5), uChannels);
  fragColor = vec4(uInvert ? 1.0 - color : color, 1.0);
}
