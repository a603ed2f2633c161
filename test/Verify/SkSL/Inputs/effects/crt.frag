// A curved screen with scan lines and a shadow mask.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform sampler2D uImage;
void main() {
  vec2 p = FlutterFragCoord() / uSize * 2.0 - 1.0;
  p *= 1.0 + 0.15 * p.yx * p.yx;
  if (any(greaterThan(abs(p), vec2(1.0)))) {
    fragColor = vec4(0.0, 0.0, 0.0, 1.0);
    return;
  }
  vec3 mask = vec3(0.6);
  mask[int(FlutterFragCoord().x) % 3] = 1.2;
  float line = (int(FlutterFragCoord().y) & 1) == 0 ? 1.0 : 0.7;
  fragColor = vec4(texture(uImage, p * 0.5 + 0.5).rgb * mask * line, 1.0);
}
