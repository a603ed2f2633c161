// A blur whose radius follows a uniform.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform float uSigma;
uniform sampler2D uImage;
void main() {
  float sigma = clamp(abs(uSigma), 0.5, 1.5), total = 0.0;
  int radius = int(ceil(sigma * 2.0));
  vec4 sum = vec4(0.0);
  for (int y = -radius; y <= radius; y++)
    for (int x = -radius; x <= radius; x++) {
      float weight = exp(-float(x * x + y * y) / (2.0 * sigma * sigma));
      sum += weight * texture(uImage, (FlutterFragCoord() + vec2(x, y)) / uSize);
      total += weight;
    }
  fragColor = sum / total;
}
