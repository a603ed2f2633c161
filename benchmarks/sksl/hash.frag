// White noise from two rounds of the PCG hash (O'Neill's RXS-M-XS permutation).
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 color;

uint hash(uint seed) {
  uint state = seed * 747796405u + 2891336453u;
  uint word = (state ^ (state >> (4u + (state >> 28u)))) * 277803737u;
  return word ^ (word >> 22u);
}

void main() {
  uvec2 pixel = uvec2(FlutterFragCoord());
  color = vec4(float(hash(hash(pixel.x) + pixel.y)) / 4294967296.0);
}
