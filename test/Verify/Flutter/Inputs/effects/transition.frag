// Several images between the values, passed to functions and in an array.
#version 460 core
#include <flutter/runtime_effect.glsl>

uniform sampler2D uFrom;
uniform vec2 uSize;
uniform sampler2D uTo;
uniform float uProgress;
uniform sampler2D uNoise[2];
out vec4 fragColor;

vec4 tap(sampler2D image, vec2 uv) { return texture(image, uv); }

vec4 blur(sampler2D image, vec2 uv) {
  return 0.5 * (tap(image, uv - vec2(0.07, 0)) + tap(image, uv + vec2(0.07, 0)));
}

void main() {
  vec2 uv = FlutterFragCoord() / uSize;
  float edge = tap(uNoise[0], uv).r - 0.5 * tap(uNoise[1], uv).g;
  fragColor = mix(blur(uFrom, uv), blur(uTo, uv), uProgress * edge);
}
