// A transition whose style is chosen by a uniform.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform sampler2D uFrom;
uniform vec2 uSize;
uniform float uProgress, uStyle;
uniform sampler2D uTo;
vec4 zoomed(sampler2D page, vec2 uv, float by) { return texture(page, 0.5 + (uv - 0.5) / by); }
vec4 blend(sampler2D a, sampler2D b, vec2 uv, float t) {
  return mix(zoomed(a, uv, 1.0 + t), zoomed(b, uv, 2.0 - t), t);
}
void main() {
  vec2 uv = FlutterFragCoord() / uSize;
  float t = fract(uProgress);
  switch (int(abs(uStyle) * 8.0 + uv.y * 4.0) % 4) {
  default:
    t = 1.0 - t;
  case 0:
    fragColor = blend(uFrom, uTo, uv, t);
    break;
  case 1:
    fragColor = blend(uTo, uFrom, uv.yx, t * t);
    break;
  case 2:
    fragColor = uv.x < t ? texture(uTo, uv) : texture(uFrom, uv);
  }
}
