// RUN: shader-opt %s --msl-swizzle-samples | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-swizzle-samples | diff %t -

// CHECK: msl.argument uniform @spvSwizzleConstants {{.*}} #msl.slot<buffer, 30, role = swizzles>
// CHECK: shader.func @main
// CHECK: shader.constant 2 : si32
// CHECK: %[[TEXEL:.*]] = shader.sample
// CHECK: %[[SWIZZLED:.*]] = shader.call @swizzleTexel{{.*}}(%[[TEXEL]],
// CHECK: shader.store %o, %[[SWIZZLED]]
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @o : vector<4xf32> io<location = 0>
  shader.resource handle @t : !shader.sampled_image<<f32, d2>> set(0) binding(0) {msl.slots = #msl.slots<texture = 2, sampler = 0>}
  shader.interface input @p : vector<2xf32> io<location = 0>
  shader.entry_point "main" @main <fragment>
  shader.func @main() attributes {debug_name = "main0"} {
    %t = shader.address_of @t : <!shader.sampled_image<<f32, d2>>, handle>
    %p = shader.address_of @p : <vector<2xf32>, input>
    %o = shader.address_of @o : <vector<4xf32>, output>
    %0 = shader.load %t : <!shader.sampled_image<<f32, d2>>, handle>
    %1 = shader.load %p : <vector<2xf32>, input>
    %texel = shader.sample %0[%1] : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
    shader.store %o, %texel : <vector<4xf32>, output>
    shader.return
  }
}
