// Derivatives and a discard where the back end has them.
#version 460 core
#include <flutter/runtime_effect.glsl>

uniform vec2 uSize;
uniform float uRadius;
uniform vec3 uColor;
out vec4 fragColor;

void main() {
  vec2 p = FlutterFragCoord() / uSize - 0.5;
  float d = dot(p, p) - uRadius;
#ifdef SKIA_GRAPHICS_BACKEND
  vec3 slope = vec3(0.1);
#else
  vec3 slope = vec3(dFdx(p.x), dFdy(p.y), fwidth(p.x + p.y));
  if (p.x > 0.3)
    discard;
#endif
  fragColor = vec4(uColor * d + slope, 1.0);
}
