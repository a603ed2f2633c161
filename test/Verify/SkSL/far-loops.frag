// A counter that wraps, or whose distance does, is no index that Skia accepts.
// RUN: shader-verify %s --target sksl --seeds 1 | FileCheck %s
// CHECK: equal
#version 460 core
uniform float table[8];
out vec4 color;
void main() {
  color = vec4(0.0);
  int far = 0;
  for (int i = -2000000000; i < 1500000000; i += 700000000)
    color.x += table[far++] * float(i / 100000000);
  for (int i = 2147483000; i < 2147483600; i += 500)
    if (++color.y > 4.0)
      break;
}
