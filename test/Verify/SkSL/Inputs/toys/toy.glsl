// What Shadertoy declares for a shader, in Flutter's terms.
#include <flutter/runtime_effect.glsl>
uniform vec2 iResolution;
uniform float iTime;
uniform vec4 iMouse;
out vec4 fragColor;
void mainImage(out vec4 color, vec2 position);
void main() { mainImage(fragColor, FlutterFragCoord()); }
