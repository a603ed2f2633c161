// RUN: shader-opt %s --sksl-fit-limits --split-input-file --verify-diagnostics | FileCheck %s

// Eleven levels leave room for six operators.
// CHECK-LABEL: @split
// CHECK-COUNT-6: shader.neg
// CHECK-NEXT: %[[LET:.*]] = syntax.let
// CHECK-NEXT: shader.neg %[[LET]]
shader.func @split(%c: i1, %x: f32) -> f32 {
  shader.if %c { shader.if %c { shader.if %c { shader.if %c { shader.if %c { shader.if %c {
  shader.if %c { shader.if %c { shader.if %c { shader.if %c { shader.if %c {
    %1 = shader.neg %x : f32
    %2 = shader.neg %1 : f32
    %3 = shader.neg %2 : f32
    %4 = shader.neg %3 : f32
    %5 = shader.neg %4 : f32
    %6 = shader.neg %5 : f32
    %7 = shader.neg %6 : f32
    shader.return %7 : f32
  } shader.yield } shader.yield } shader.yield } shader.yield } shader.yield }
  shader.yield } shader.yield } shader.yield } shader.yield } shader.yield }
  shader.return %x : f32
}

// -----

shader.func @too_much_data() {
  %0 = shader.var : <!shader.array<60000 x f32>, function>
  // expected-error @+1 {{the variables of this function pass Skia's limit of 99999 scalars}}
  %1 = shader.var : <!shader.array<60000 x f32>, function>
  shader.return
}
