// Blocks come after the loose uniforms, whatever their layout.
#version 460 core
#include <flutter/runtime_effect.glsl>

layout(std140) uniform Frame {
  vec2 size;
  float time;
  vec3 tint;
  int rings;
  layout(row_major) mat3 view;
  float widths[3];
} frame;
uniform float uOpacity;
layout(std140) uniform Extra {
  vec3 glow;
  bool isLit;
};
uniform sampler2D uImage;
out vec4 fragColor;

void main() {
  vec3 p = frame.view * vec3(FlutterFragCoord() / frame.size, 1.0);
  float wave = float(frame.rings) * p.z + frame.time;
  vec3 color = frame.tint * wave + vec3(frame.widths[0], frame.widths[1], frame.widths[2]);
  fragColor = vec4(isLit ? color + glow : color, uOpacity) + texture(uImage, p.xy);
}
