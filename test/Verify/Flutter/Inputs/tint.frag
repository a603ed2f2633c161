#version 460 core
#include <flutter/runtime_effect.glsl>

uniform float uGain;
uniform vec3 uTints[2];
uniform float uAlpha;
uniform sampler2D uImage;
uniform sampler2D uMask;
out vec4 fragColor;

void main() {
  vec2 uv = FlutterFragCoord() / 11.3;
  vec3 color = texture(uImage, uv).rgb * uTints[0] + uTints[1] * uGain;
  fragColor = vec4(color, uAlpha * texture(uMask, uv).a);
}
