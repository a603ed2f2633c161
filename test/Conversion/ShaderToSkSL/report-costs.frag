// RUN: shader-cross %s --sksl --sksl-report-costs --Werror 2>&1 >%t | FileCheck %s --implicit-check-not=note:
// RUN: shader-cross %s --sksl 2>&1 | diff - %t
#version 460
uniform vec4 table[12];
out vec4 color;
void main() {
  uvec2 p = uvec2(gl_FragCoord.xy);
  for (int i = 0; i < int(p.x >> 2); i++) color += table[i];
  // CHECK: report-costs.frag:[[@LINE+1]]: note: this subscript searches up to 12 elements
  color += table[p.y];
  // CHECK: report-costs.frag:[[@LINE+1]]: note: '^' of 32 bits takes dozens of operations in sd_xor, for each of 2 components
  p ^= p.yx * 77u;
  // CHECK: report-costs.frag:[[@LINE+1]]: note: '|' of 16 bits takes dozens of operations in sd_or16
  uint bits = p.x | (p.y >> 20);
  // CHECK: report-costs.frag:[[@LINE+1]]: note: this takes a loop in sd_bit_count
  color.x += float(bitCount(bits));
}
