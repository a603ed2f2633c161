// A variable in a loop is not named like a struct that is first used after it.

// RUN: shader-cross %s --glsl | FileCheck %s
// RUN: shader-verify %s --target glsl --version 100 --seeds 2
// CHECK: struct pair {
// CHECK: float pair_1 =

#version 450
struct pair { float first, second; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  color = vec4(0.0);
  for (int i = 0; i < 3; ++i) {
    float pair = uv.x * float(i);
    color.x += pair * pair;
  }
  {
    pair both[2] = pair[2](pair(uv.x, 1.0), pair(2.0, uv.y));
    color.y = both[int(uv.x > 0.5)].second;
  }
}
