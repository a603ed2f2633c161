// RUN: shader-opt %s --sksl-lower-integers --shader-simplify --split-input-file | FileCheck %s

// CHECK-LABEL: @rotate(%arg0: si32) -> si32
// CHECK: %[[UP:.*]] = shader.constant 256 : si32
// CHECK: %[[HIGH:.*]] = shader.mul %arg0, %[[UP]]
// CHECK: %[[DOWN:.*]] = shader.constant 16777216 : si32
// CHECK: %[[QUOTIENT:.*]] = shader.div %{{.*}}, %[[DOWN]]
// CHECK: %[[LOW:.*]] = shader.add %[[QUOTIENT]]
// CHECK: shader.add %[[HIGH]], %[[LOW]]
shader.func @rotate(%x: ui32) -> ui32 {
  %8 = shader.constant 8 : ui32
  %24 = shader.constant 24 : ui32
  %high = shader.shl %x, %8 : ui32, ui32
  %low = shader.shr %x, %24 : ui32, ui32
  %0 = shader.or %high, %low : ui32
  shader.return %0 : ui32
}

// A masked number is small, so it converts as an int does.
// CHECK-LABEL: @mask
// CHECK: %[[BIT:.*]] = shader.constant 256 : si32
// CHECK: %[[BYTE:.*]] = syntax.helper "bits_below"(%arg0, %[[BIT]])
// CHECK: shader.convert %[[BYTE]] : si32 to f32
shader.func @mask(%x: ui32) -> f32 {
  %255 = shader.constant 255 : ui32
  %0 = shader.and %x, %255 : ui32
  %1 = shader.convert %0 : ui32 to f32
  shader.return %1 : f32
}

// CHECK-LABEL: @unknown
// CHECK: syntax.helper "xor"
// CHECK: syntax.helper "udiv"
// CHECK-COUNT-2: shader.constant -2147483648 : si32
// CHECK: shader.compare lt
shader.func @unknown(%x: ui32, %y: ui32) -> i1 {
  %0 = shader.xor %x, %y : ui32
  %1 = shader.div %x, %y : ui32
  %2 = shader.compare lt %0, %1 : ui32
  shader.return %2 : i1
}

// -----

module attributes {sksl.version = 300} {
  // CHECK-LABEL: @version_300
  // CHECK: shader.convert %arg1 : si32 to ui32
  // CHECK: shader.shl %{{.*}} : ui32, ui32
  shader.func @version_300(%x: ui32, %n: si32) -> ui32 {
    %0 = shader.shl %x, %n : ui32, si32
    shader.return %0 : ui32
  }
}
