// RUN: shader-opt %s --sksl-lower-intrinsics --split-input-file | FileCheck %s

// CHECK-LABEL: @version_100
shader.func @version_100(%x: f32, %u: ui32) {
  // CHECK-NEXT: syntax.helper "tanh"(%arg0)
  %0 = shader.intrinsic tanh(%x) : (f32) -> f32
  // CHECK-NEXT: shader.intrinsic min(%arg0, %arg0)
  %1 = shader.intrinsic min(%x, %x) : (f32, f32) -> f32
  // CHECK: syntax.helper "umin"(%{{.*}}) : (si32, si32) -> si32
  %2 = shader.intrinsic min(%u, %u) : (ui32, ui32) -> ui32
  // CHECK: syntax.helper "float_to_bits"
  %3 = shader.bitcast %x : f32 to ui32
  // CHECK: syntax.helper "is_nan"(%arg0)
  %4 = shader.compare ne %x, %x : f32
  shader.return
}

// -----

module attributes {sksl.version = 300} {
  // CHECK-LABEL: @version_300
  shader.func @version_300(%x: f32, %n: si32) {
    // CHECK-NEXT: shader.intrinsic trunc
    %0 = shader.intrinsic trunc(%x) : (f32) -> f32
    // CHECK-NEXT: syntax.call "floatBitsToUint"
    %1 = shader.bitcast %x : f32 to ui32
    // CHECK-NEXT: syntax.helper "bit_count"
    %2 = shader.intrinsic bit_count(%n) : (si32) -> si32
    shader.return
  }
}
