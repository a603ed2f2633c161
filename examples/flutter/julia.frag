// A Julia set, coloured from a table by its escape count.
#version 460 core
#include <flutter/runtime_effect.glsl>

out vec4 fragColor;
uniform vec2 uSize;

const vec3 stops[] = vec3[](vec3(0.02, 0.02, 0.12), vec3(0.1, 0.3, 0.7),
                            vec3(0.9, 0.95, 1.0), vec3(1.0, 0.65, 0.1),
                            vec3(0.4, 0.05, 0.1));

void main() {
  vec2 z = (2.0 * FlutterFragCoord() - uSize) / uSize.y * 1.3;
  int n = 0;
  do {
    z = vec2(z.x * z.x - z.y * z.y, 2.0 * z.x * z.y) + vec2(-0.75, 0.21);
  } while (++n < 48 && dot(z, z) < 16.0);

  int stop = n / 8 % stops.length();
  vec3 next = stops[(stop + 1) % stops.length()];
  fragColor = vec4(mix(stops[stop], next, float(n & 7) / 8.0), 1.0);
}
