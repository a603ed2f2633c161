// Locations decide the order, and unused uniforms keep their places.
#version 460 core
#include <flutter/runtime_effect.glsl>

layout(location = 7) uniform vec3 uTint;
layout(location = 5) uniform sampler2D uMask;
layout(location = 1) uniform vec4 uUnused;
layout(location = 0) uniform vec2 uSize;
layout(location = 3) uniform sampler2D uUnusedImage;
layout(location = 9) uniform mat3 uUnusedMatrix;
layout(location = 14) uniform float uTime;
layout(location = 2) uniform sampler2D uImage;
layout(location = 4) uniform float uAlpha;
layout(location = 0) out vec4 fragColor;

void main() {
  vec2 uv = FlutterFragCoord() / uSize;
  vec3 color = texture(uImage, uv).rgb * uTint + uTime;
  fragColor = vec4(color, uAlpha * texture(uMask, uv.yx).a);
}
