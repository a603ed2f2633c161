// Skia folds a `?:` whose arms are equal constants, even in code that never runs.
// RUN: shader-verify %s --target sksl --seeds 2 | FileCheck %s
// RUN: glslangValidator -V -g0 --quiet %s -o %t.spv
// RUN: shader-verify %t.spv --target sksl --seeds 2 | FileCheck %s
// CHECK: equal

#version 450
layout(binding = 0) uniform U { vec4 u; };
layout(location = 0) out vec4 o;
const float FADE = 0.0;
void main() {
  o = u;
  if (u.y > 1e30)
    o.x = u.x / (u.z > 0.0 ? FADE * u.z : 0.0);
  if (u.w > 1e30) {
    float t = 1.0;
    if (u.z > 0.0) t = FADE * u.z; else t = 0.0;
    o.y = u.x / t;
  }
}
