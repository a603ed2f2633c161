// The distance to a curve, by de Casteljau's algorithm.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform vec2 uPoints[4];
vec2 curve(vec2 points[4], float t) {
  for (int level = 3; level > 0; level--)
    for (int i = 0; i < level; i++) points[i] = mix(points[i], points[i + 1], t);
  return points[0];
}
void main() {
  vec2 p = FlutterFragCoord() / uSize;
  float nearest = 1e5;
  for (float t = 0.0; t <= 1.0; t += 0.125) nearest = min(nearest, distance(p, curve(uPoints, t)));
  fragColor = vec4(1.0, 0.6, 0.2, 1.0) / (1.0 + 4.0 * nearest);
}
