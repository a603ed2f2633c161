// A loading placeholder, with settings in a struct and a flag.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
struct Band { float width; vec2 direction; vec4 colors[2]; };
uniform vec2 uSize;
uniform Band uBand;
uniform bool uReversed;
uniform float uTime;
void main() {
  float along = dot(FlutterFragCoord() / uSize, uBand.direction) - (uReversed ? -uTime : uTime);
  float glow = 1.0 / cosh(clamp(along / (0.3 + abs(uBand.width)), -6.0, 6.0));
  fragColor = mix(uBand.colors[0], uBand.colors[1], isnan(glow) ? 0.0 : glow);
}
