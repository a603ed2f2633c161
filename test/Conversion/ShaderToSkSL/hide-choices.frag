// Skia folds a `?:` whose arms are equal constants, even in code that never runs.
// RUN: shader-verify %s --target sksl --seeds 2 | FileCheck %s
// CHECK: equal

#version 450
layout(binding = 0) uniform U { vec4 u; };
layout(location = 0) out vec4 o;
const float FADE = 0.0;
void main() {
  o = u;
  if (u.y > 1e30)
    o.x = u.x / (u.z > 0.0 ? FADE * u.z : 0.0);
}
