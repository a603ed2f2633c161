// Each back end's macros, and the window's position beside the local one.
#version 460 core
#include <flutter/runtime_effect.glsl>

uniform vec2 uSize;
uniform sampler2D uBackdrop;
out vec4 fragColor;

void main() {
  vec2 uv = FlutterFragCoord() / uSize;
#ifdef IMPELLER_TARGET_OPENGLES
  uv.y = 1.0 - uv.y;
#endif
  fragColor = texture(uBackdrop, uv);
#ifdef IMPELLER_GRAPHICS_BACKEND
  fragColor.rg += gl_FragCoord.xy / 16.0;
#endif
#if defined(SKIA_GRAPHICS_BACKEND) && defined(IMPELLER_DEVICE)
  fragColor.b += 0.25;
#endif
}
