// RUN: shader-opt %s --msl-split-samplers | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-split-samplers | diff %t -

// CHECK: @t : !shader.image<f32, d2> {{.*}}#msl.slots<texture = 0>
// CHECK-NEXT: @tSmplr : !shader.sampler {msl.slots = #msl.slots<sampler = 0>}
// CHECK: %[[PAIR:.*]] = shader.combine
// CHECK-NEXT: shader.sample %[[PAIR]]
module attributes {msl.version = 20300 : i32} {
  shader.interface output @o : vector<4xf32> io<location = 0>
  shader.resource handle @t : !shader.sampled_image<<f32, d2>> set(0) binding(0) {msl.slots = #msl.slots<texture = 0, sampler = 0>}
  shader.entry_point "main" @main <fragment>
  shader.func @main() attributes {debug_name = "main0"} {
    %t = shader.address_of @t : <!shader.sampled_image<<f32, d2>>, handle>
    %0 = shader.constant dense<0.000000e+00> : vector<2xf32>
    %o = shader.address_of @o : <vector<4xf32>, output>
    %1 = shader.load %t : <!shader.sampled_image<<f32, d2>>, handle>
    %texel = shader.sample %1[%0] : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
    shader.store %o, %texel : <vector<4xf32>, output>
    shader.return
  }
}
