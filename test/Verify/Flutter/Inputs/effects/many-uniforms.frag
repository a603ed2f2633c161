// More values than Metal has buffers, with padded types on both sides of the limit.
#version 460 core
#include <flutter/runtime_effect.glsl>

#define ROW(n)         \
  uniform float uA##n; \
  uniform vec3 uB##n;  \
  uniform vec2 uC##n;  \
  uniform vec4 uD##n;
ROW(0) ROW(1) ROW(2) ROW(3) ROW(4) ROW(5) ROW(6) ROW(7) ROW(8)
uniform sampler2D uImage;
uniform mat3 uGrade;
uniform vec3 uStops[3];
uniform int uStop;
out vec4 fragColor;

#define ADD(n) color = 0.8 * color + vec4(uB##n, uA##n) + uD##n * dot(uC##n, uv);

void main() {
  vec2 uv = FlutterFragCoord() / 11.3;
  vec4 color = texture(uImage, uv);
  ADD(0) ADD(1) ADD(2) ADD(3) ADD(4) ADD(5) ADD(6) ADD(7) ADD(8)
  fragColor = vec4(uGrade * color.rgb + uStops[clamp(uStop, 0, 2)], color.a);
}
