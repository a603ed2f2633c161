// RUN: shader-opt %s --shader-polyfill='nan-choices=1 float-rem=1 mod=1' | FileCheck %s --check-prefixes=CHECK,FIRST
// RUN: shader-opt %s --shader-polyfill='nan-choices=1 ignore-nan=1 signed-remainders=1' \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SECOND

// CHECK-LABEL: shader.func @choice
// FIRST-NEXT: shader.call @nmin
// SECOND-NEXT: shader.intrinsic min(
shader.func @choice(%x: f32, %y: f32) -> f32 {
  %0 = shader.intrinsic nmin(%x, %y) : (f32, f32) -> f32
  shader.return %0 : f32
}

// CHECK-LABEL: shader.func @of_floats
// FIRST-NEXT: shader.call @frem
// FIRST-NEXT: shader.call @mod
// SECOND-NEXT: shader.rem
// SECOND-NEXT: shader.mod
shader.func @of_floats(%x: f32, %y: f32) -> f32 {
  %0 = shader.rem %x, %y : f32
  %1 = shader.mod %0, %y : f32
  shader.return %1 : f32
}

// CHECK-LABEL: shader.func @of_integers
// FIRST-NEXT: shader.mod
// SECOND-NEXT: shader.call @mod
shader.func @of_integers(%x: si32, %y: si32) -> si32 {
  %0 = shader.mod %x, %y : si32
  shader.return %0 : si32
}
