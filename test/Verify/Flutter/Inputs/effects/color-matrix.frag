// Matrices of every size between scalars, which only some back ends pad.
#version 460 core
#include <flutter/runtime_effect.glsl>

uniform vec2 uSize;
uniform mat3 uGrade;
uniform float uAmount;
uniform mat2 uTurn;
uniform vec3 uLift;
uniform float uGamma;
uniform mat4 uMix;
uniform mat3 uLayers[2];
uniform mat2x3 uTint;
uniform sampler2D uImage;
out vec4 fragColor;

void main() {
  vec2 uv = uTurn * (FlutterFragCoord() / uSize - 0.5) + 0.5;
  vec4 color = uMix * texture(uImage, uv);
  vec3 graded = uGrade * color.rgb + uLift + uTint * uv;
  for (int i = 0; i < 2; ++i)
    graded += graded * uLayers[i];
  fragColor = vec4(mix(color.rgb, graded, uAmount), color.a * uGamma);
}
