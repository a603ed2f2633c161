// RUN: shader-opt %s --shader-zero-memory | FileCheck %s --check-prefix=ZERO
// RUN: shader-opt %s --shader-bound-loops | FileCheck %s --check-prefix=LOOP
// RUN: shader-opt %s --shader-guard-arithmetic | FileCheck %s --check-prefix=MATH
// RUN: not shader-opt %s --shader-guard-indices 2>&1 | FileCheck %s --check-prefix=PHYSICAL
// RUN: shader-opt %s --shader-guard-indices=allow-physical-pointers | FileCheck %s --check-prefix=INDEX
// RUN: shader-opt %s --shader-guard-images | FileCheck %s --check-prefix=IMAGE
// RUN: shader-opt %s --shader-relaxed-to-half | FileCheck %s --check-prefix=HALF

shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1>>

// ZERO-LABEL: @undefined
// ZERO-NEXT: shader.constant 0 : si32
shader.func @undefined() -> si32 {
  %x = shader.undef : si32
  shader.return %x : si32
}

// LOOP-LABEL: @endless
// LOOP: shader.var "tripsLeft"
// LOOP: shader.break
// LOOP-LABEL: @once
// LOOP-NEXT: shader.loop
// LOOP-NEXT: shader.break
shader.func @endless() {
  shader.loop { shader.yield }
  shader.unreachable
}
shader.func @once() {
  shader.loop { shader.break }
  shader.return
}

// MATH-LABEL: @narrow
// MATH: shader.constant 15 : ui16
// MATH-NEXT: shader.and
// MATH-DAG: shader.constant -3.276800e+04 : f16
// MATH-DAG: shader.constant 3.275200e+04 : f16
shader.func @narrow(%x: ui16, %y: f16) -> si16 {
  %shifted = shader.shl %x, %x : ui16, ui16
  %whole = shader.convert %y : f16 to si16
  shader.return %whole : si16
}

// A wide index is not cut down to one that is in range.
// INDEX-LABEL: @wide
// INDEX: shader.constant 4294967295 : ui64
// INDEX: shader.constant 3 : ui32
// INDEX-NEXT: shader.intrinsic min
// PHYSICAL: error: cannot guard a buffer device address
shader.func @wide(%pointer: !shader.ptr<vector<4xf32>, physical>, %i: si64) -> f32 {
  %v = shader.load %pointer : <vector<4xf32>, physical>
  %x = shader.extract_dynamic %v[%i : si64] : vector<4xf32>
  shader.return %x : f32
}

// IMAGE-LABEL: @write
// IMAGE: shader.intrinsic image_size
// IMAGE: shader.if
// IMAGE-NEXT: shader.image_store
shader.func @write(%image: !shader.image<f32, d1, flags = storage>, %x: si32, %texel: vector<4xf32>) {
  shader.image_store %image[%x], %texel : <f32, d1, flags = storage>, si32, vector<4xf32>
  shader.return
}

// HALF-LABEL: @borders
// HALF-NEXT: shader.convert %arg0 : f32 to f16
// HALF-NEXT: shader.mul {{.*}} : f16
// HALF-NEXT: shader.add {{.*}} : f16
// HALF-NEXT: shader.convert {{.*}} : f16 to f32
// HALF-NEXT: shader.sub {{.*}} : f32
shader.func @borders(%x: f32) -> f32 {
  %square = shader.mul %x, %x {shader.relaxed} : f32
  %sum = shader.add %square, %x {shader.relaxed} : f32
  %exact = shader.sub %sum, %x : f32
  shader.return %exact : f32
}

shader.func @main() { shader.return }
