// Polar folding of a picture.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform float uTime;
uniform sampler2D uImage;
const float PI = acos(-1.0);
float wedge = PI / 3.0, turn = uTime * 0.3;
void main() {
  vec2 p = FlutterFragCoord() / uSize - 0.5;
  float angle = atan(p.y, p.x) + PI + fract(turn);
  while (angle > wedge) angle -= wedge;
  angle = abs(angle - wedge * 0.5);
  fragColor = texture(uImage, 0.3 + length(p) * vec2(cos(angle), sin(angle)));
}
