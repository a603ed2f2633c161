// Indices that are known only when it runs, into arrays that some back ends pad.
#version 460 core
#include <flutter/runtime_effect.glsl>

precision mediump float;

uniform vec2 uSize;
uniform vec3 uPalette[4];
uniform float uLevels[4];
uniform mat3 uGrades[2];
uniform float uGrid[2][3];
uniform int uShift;
out vec4 fragColor;

vec3 pick(vec3 colors[4], int index) { return colors[index]; }

void main() {
  ivec2 cell = ivec2(FlutterFragCoord());
  int index = (cell.x + abs(uShift)) % 4;
  vec3 color = uGrades[cell.y % 2] * pick(uPalette, index) * uSize.x;
  fragColor = vec4(color + uGrid[cell.y % 2][cell.x % 3], uLevels[3 - index]);
}
