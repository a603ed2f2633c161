#version 460 core
#include <flutter/runtime_effect.glsl>
#include "lib/falloff.glsl"

uniform vec2 uSize;
out vec4 fragColor;

void main() {
  fragColor = vec4(falloff(FlutterFragCoord() / uSize));
#ifdef CUT
  if (fragColor.a < 0.5)
    discard;
#endif
}
