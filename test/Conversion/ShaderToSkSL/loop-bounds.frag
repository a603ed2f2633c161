// Which loops keep their form, which have a provable cap, and which have none.
// RUN: shader-cross %s --sksl --Werror | grep 'for (' | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: shader-cross %s --sksl --Werror --sksl-max-loop-trips 700 | grep 'for (' | FileCheck %s --check-prefixes=CHECK,CAPPED
// RUN: shader-verify %s --target sksl --check-only
#version 460
out vec4 color;
uniform float x;
void main() {
  // CHECK: for (int a = 8; a != 0; a += -2)
  for (int a = 8; a != 0; a -= 2) color.x += 1.0;
  // CHECK-NEXT: for (float b = 0.0; b <= 1.0; b += 0.25)
  for (float b = 0.0; 1.0 >= b; b += 0.25) color.x += b;
  // CHECK-NEXT: for (int c = 0; c < 3; c++)
  for (uint c = 0u; c < 3u; c++) color.x += float(c);
  // CHECK-NEXT: trip < 10;
  int radius = int(clamp(x, 0.0, 4.0));
  for (int d = -radius; d <= radius; d++)
    // CHECK-NEXT: trip_1 < 8;
    for (int e = 0; e < d; e++) color.y += 1.0;
  // CHECK-NEXT: trip < 42;
  int n = 0;
  while (color.x < x && n++ < 40) color.x *= 1.5;
  // CHECK-NEXT: trip < 1;
  do { color.z += 1.0; } while (false);
  // CHECK-NEXT: lap < 3;
  // CHECK-NEXT: trip < 66669;
  for (int f = 0; f < 200000; f++) color.w += 1.0;

  // EXACT-COUNT-5: lap < 99999;
  // CAPPED-COUNT-5: trip < 700;
  for (int g = 0; g < int(x); g++) color.x += 1.0;
  for (int h = 0; h < 4; h++) if (color.x < x) { h--; color.x += 1.0; }
  for (uint i = 3u; i >= 0u; i--) if (color.x++ > x) break;
  for (int j = 0; j < 4 || color.y < x; j++) color.y += 1.0;
  for (int k = 0; k < 4;) { if (color.z++ < x) continue; k++; }
}
