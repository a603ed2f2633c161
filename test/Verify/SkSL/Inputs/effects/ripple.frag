// Rings spread from a touch and refract the picture.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
layout(location = 0) uniform vec2 uSize;
layout(location = 2) uniform vec2 uTouch;
layout(location = 1) uniform float uTime;
layout(location = 3) uniform sampler2D uImage;
void main() {
  vec2 uv = FlutterFragCoord() / uSize, away = uv - uTouch;
  float wave = sin(12.0 * length(away) - 4.0 * uTime) * exp(-2.0 * length(away));
  fragColor = texture(uImage, uv + 0.03 * wave * normalize(away));
  fragColor.rgb += 0.2 * wave * fragColor.a;
}
