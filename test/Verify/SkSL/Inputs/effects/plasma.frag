// A code-golfed plasma: everything happens in the loop's header.
#version 460 core
#include <flutter/runtime_effect.glsl>
out vec4 fragColor;
uniform vec2 uSize;
uniform float uTime;
#define iResolution uSize
#define iTime uTime
void mainImage(out vec4 o, vec2 u) {
  vec2 p = (u + u - iResolution) / iResolution.y;
  o = vec4(0);
  for (float i = 0.; i++ < 4.; o += (1.2 + cos(i + p.x + vec4(0, 1, 2, 0))) * .2)
    p += sin(p.yx * i + iTime) / i * .3;
  o = tanh(o * o);
}
void main() { mainImage(fragColor, FlutterFragCoord()); }
