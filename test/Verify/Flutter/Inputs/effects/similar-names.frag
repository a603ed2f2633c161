// OpenGL's runtime is blind to case and underscores, and a target may reserve a name.
#version 460 core
#include <flutter/runtime_effect.glsl>

uniform vec2 uSize;
uniform vec2 u_size;
uniform float USIZE;
uniform float uSize1;
uniform float u_size_2;
uniform float fragment;
uniform vec3 half3;
uniform float texture2D_;
uniform float _time;
uniform float kernel;
uniform sampler2D u_image;
uniform sampler2D uImage;
out vec4 fragColor;

void main() {
  vec2 uv = FlutterFragCoord() / uSize;
  fragColor = texture(u_image, uv) - 2.0 * texture(uImage, uv + u_size) +
              vec4(half3 * USIZE, fragment) +
              vec4(uSize1 + kernel, u_size_2, texture2D_, _time);
}
