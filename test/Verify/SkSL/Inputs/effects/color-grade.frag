// A colour matrix with an offset column, and a filmic curve.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform vec3 uLift, uGain;
uniform float uExposure;
uniform sampler2D uImage;
const mat4x3 sepia = mat4x3(0.39, 0.35, 0.27, 0.77, 0.69, 0.53, 0.19, 0.17, 0.13, 0.02, 0.0, 0.0);
vec3 toSRGB(vec3 c) {
  return mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThan(c, vec3(0.0031308)));
}
void main() {
  vec3 c = texture(uImage, FlutterFragCoord() / uSize).rgb * exp2(clamp(uExposure, -2.0, 2.0));
  c = fma(sepia * vec4(c, 1.0), 1.0 + abs(uGain), abs(uLift) * 0.1);
  fragColor = vec4(toSRGB(tanh(c)), 1.0);
}
