// A card with a border one pixel wide, from derivatives.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform vec4 uFill;
void main() {
  vec2 q = abs(FlutterFragCoord() - uSize * 0.5) - uSize * 0.25;
  float d = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - uSize.y * 0.15;
  float pixel = fwidth(FlutterFragCoord().x * 1.5);
  fragColor = mix(uFill, vec4(1.0), smoothstep(-2.0 * pixel, -pixel, d));
  fragColor *= 1.0 - smoothstep(0.0, pixel, d);
}
