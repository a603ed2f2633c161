// Bands of the picture jump, by a hash of a float's bits.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform float uSeed;
uniform sampler2D uImage;
float random(float x) {
  uint h = floatBitsToUint(x);
  h += h << 10u; h ^= h >> 6u; h += h << 3u; h ^= h >> 11u; h += h << 15u;
  return uintBitsToFloat(h & 0x007FFFFFu | 0x3F800000u) - 1.0;
}
void main() {
  vec2 uv = FlutterFragCoord() / uSize;
  float shift = random(floor(uv.y * 6.0) + floor(abs(uSeed) * 4.0) + 1.0) * 0.2;
  for (int channel = 0; channel < 4; channel++)
    fragColor[channel] = texture(uImage, uv + vec2(shift * float(channel - 1), 0))[channel];
}
