// Fractal value noise on an integer hash.
#version 460 core
#include <flutter/runtime_effect.glsl>

out vec4 fragColor;
uniform vec2 uSize;
uniform float uTime;

float hash(uvec2 cell) {
  uint h = cell.x * 1597334677u ^ cell.y * 3812015801u;
  h = (h ^ (h >> 16)) * 2246822519u;
  return float(h >> 8) / 16777216.0;
}

float noise(vec2 p) {
  uvec2 cell = uvec2(ivec2(floor(p)));
  vec2 f = smoothstep(0.0, 1.0, fract(p));
  return mix(mix(hash(cell), hash(cell + uvec2(1, 0)), f.x),
             mix(hash(cell + uvec2(0, 1)), hash(cell + 1u), f.x), f.y);
}

float fbm(vec2 p, int octaves) {
  float sum = 0.0, weight = 0.5;
  for (int i = 0; i < octaves; i++, weight *= 0.5) {
    sum += weight * noise(p);
    p = mat2(1.6, 1.2, -1.2, 1.6) * p;
  }
  return sum;
}

void main() {
  vec2 uv = FlutterFragCoord() / uSize.y;
  float cover = smoothstep(0.4, 0.75, fbm(uv * 3.0 + vec2(uTime * 0.1, 0.0), 5));
  vec3 sky = mix(vec3(0.15, 0.35, 0.75), vec3(0.95, 0.7, 0.55), uv.y);
  fragColor = vec4(mix(sky, vec3(1.0), cover), 1.0);
}
