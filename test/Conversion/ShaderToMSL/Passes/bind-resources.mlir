// RUN: shader-opt %s --msl-bind-resources | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-bind-resources | diff %t -

// Indices count the resources in use, whatever their bindings.
// CHECK: @used {{.*}}#msl.slots<texture = 0, sampler = 0>
// CHECK-NOT: @unused
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @o : vector<4xf32> io<location = 0>
  shader.resource handle @used : !shader.sampled_image<<f32, d2>> set(0) binding(7)
  shader.resource handle @unused : !shader.sampled_image<<f32, d2>> set(0) binding(4)
  shader.entry_point "main" @main <fragment>
  shader.func @main() {
    %used = shader.address_of @used : <!shader.sampled_image<<f32, d2>>, handle>
    %0 = shader.constant dense<0> : vector<2xsi32>
    %1 = shader.constant 0 : si32
    %o = shader.address_of @o : <vector<4xf32>, output>
    %2 = shader.load %used : <!shader.sampled_image<<f32, d2>>, handle>
    %3 = shader.image_of %2 : <<f32, d2>>
    %texel = shader.image_load %3[%0] lod(%1 : si32) : <f32, d2>, vector<2xsi32> -> vector<4xf32>
    shader.store %o, %texel : <vector<4xf32>, output>
    shader.return
  }
}
