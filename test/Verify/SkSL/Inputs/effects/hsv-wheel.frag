// A colour picker's wheel.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform float uValue;
vec3 fromHSV(float h, float s, float v) {
  float sector, f = modf(h * 6.0, sector);
  float p = v * (1.0 - s), q = v * (1.0 - s * f), t = v * (1.0 - s * (1.0 - f));
  switch (int(sector)) {
  case 0: return vec3(v, t, p);
  case 1: return vec3(q, v, p);
  case 2: return vec3(p, v, t);
  case 3: return vec3(p, q, v);
  case 4: return vec3(t, p, v);
  default: return vec3(v, p, q);
  }
}
void main() {
  vec2 p = FlutterFragCoord() / uSize * 2.0 - 1.0;
  fragColor = vec4(fromHSV(atan(p.y, p.x) / 6.2832 + 0.5, length(p) * 0.6, abs(uValue)), 1.0);
}
