// RUN: shader-opt %s --msl-type-images | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-type-images | diff %t -

// CHECK: @written : !shader.image<f32, d2, flags = storage|writeonly>
!Image = !shader.image<f32, d2, flags = storage>
shader.resource handle @written : !Image set(0) binding(0)
shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1>>
shader.func @main() {
  %written = shader.address_of @written : <!Image, handle>
  %0 = shader.load %written : <!Image, handle>
  %1 = shader.constant dense<0> : vector<2xsi32>
  %2 = shader.constant dense<1.0> : vector<4xf32>
  shader.image_store %0[%1], %2 : !Image, vector<2xsi32>, vector<4xf32>
  shader.return
}
