// A counter that is multiplied, divided or shifted may bound its loop.
// RUN: shader-cross %s --sksl --sksl-max-loop-trips 7000 | grep 'for (' | FileCheck %s
#version 460
out vec4 color;
uniform float x;
void main() {
  // CHECK: trip < 6;
  for (float d = 1.0; d < 9.0; d += d) color.x += d;
  // CHECK-NEXT: trip < 9;
  for (float d = 1.0; d > 0.01; d *= 0.5) color.x += d;
  // CHECK-NEXT: trip < 6;
  for (float d = 8.0; d >= 0.9; d -= d / 2.0) color.x += d;
  // Any float is passed in the end.
  // CHECK-NEXT: trip < 131;
  for (float d = 1.0; d < x; d = 2.0 * d) color.x += d;
  // CHECK-NEXT: trip < 34;
  for (uint n = uint(x); n > 0u; n >>= 1) color.y += 1.0;
  // CHECK-NEXT: trip < 34;
  for (uint bit = 1u; bit != 0u; bit <<= 1) color.y += 1.0;
  // CHECK-NEXT: trip < 9;
  for (int n = 0; n < 100; n = n * 2 + 1)
    // CHECK-NEXT: trip_1 < 129;
    for (int i = 0; i < n; i++) color.y += 1.0;

  // CHECK-COUNT-7: trip < 7000;
  // It may wrap to zero, start at zero, or stay at -1.
  for (int n = 1; n < int(x); n *= 2) color.z += 1.0;
  for (float d = clamp(x, 0.0, 1.0); d < 9.0; d += d) color.z += 1.0;
  for (int n = int(x); n != 0; n >>= 1) color.z += 1.0;
  // Infinity passes, NaN does, and so may the least float.
  for (float d = 1.0; d <= x; d += d) color.z += 1.0;
  for (float d = 1.0;; d += d) if (d >= x) break;
  for (float d = 1.0; d > 0.0; d *= 0.75) color.z += 1.0;
  // The start fails the test, but is never tested.
  float d = 100.0;
  do { d *= 0.5; color.w += d; } while (d < 60.0);
}
