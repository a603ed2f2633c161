// RUN: shader-cross %s --sksl | FileCheck %s
#version 460 core
out vec4 color;
uniform float x;
vec2 scale(vec2 p) { return p * x; }

// CHECK-LABEL: void fragment_main
void main() {
  vec2 v = gl_FragCoord.xy;
  // CHECK:      float2 [[SWAPPED:.*]] = float2(v.y, v.x);
  // CHECK-NEXT: v = [[SWAPPED]];
  v = vec2(v.y, v.x);
  // What is computed is safe.
  // CHECK-NEXT: v = float2(v.y * x, v.x + 2.0);
  v = vec2(v.y * x, v.x + 2.0);
  // CHECK-NEXT: v = scale(v);
  v = scale(v);
  color = v.xyxy;
}
