// RUN: shader-cross %s --sksl | FileCheck %s
#version 460 core
out vec4 color;
uniform float x;
float state;
float pair(float a, float b) { return a * 10.0 + b; }
float twice(float a) { return a * 2.0; }
float exchange(float old) {
  state = 9.0;
  return old;
}

// CHECK-LABEL: void fragment_main
void main() {
  // CHECK:      float [[INNER:.*]] = pair(x, 2.0);
  // CHECK-NEXT: color.x = pair(1.0, [[INNER]]);
  color.x = pair(1.0, pair(x, 2.0));
  // The first argument, and other functions, are safe.
  // CHECK-NEXT: color.y = pair(pair(x, 2.0), twice(state));
  color.y = pair(pair(x, 2.0), twice(state));
  // CHECK-NEXT: float [[COPY:.*]] = state;
  // CHECK-NEXT: color.z = exchange([[COPY]]);
  color.z = exchange(state);
}
