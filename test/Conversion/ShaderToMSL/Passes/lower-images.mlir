// RUN: shader-opt %s --msl-lower-images | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-images | diff %t -

// CHECK: %[[LEVEL:.*]] = syntax.call "level"
// CHECK-NEXT: syntax.call method reads "sample"({{.*}}, %[[LEVEL]])
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @o : vector<4xf32> io<location = 0>
  shader.resource handle @t : !shader.image<f32, d2> set(0) binding(0) {msl.slots = #msl.slots<texture = 0>}
  shader.resource handle @tSmplr : !shader.sampler {msl.slots = #msl.slots<sampler = 0>}
  shader.entry_point "main" @main <fragment>
  shader.func @main() attributes {debug_name = "main0"} {
    %tSmplr = shader.address_of @tSmplr : <!shader.sampler, handle>
    %t = shader.address_of @t : <!shader.image<f32, d2>, handle>
    %0 = shader.constant dense<0.000000e+00> : vector<2xf32>
    %1 = shader.constant 2.000000e+00 : f32
    %o = shader.address_of @o : <vector<4xf32>, output>
    %2 = shader.load %tSmplr : <!shader.sampler, handle>
    %3 = shader.load %t : <!shader.image<f32, d2>, handle>
    %4 = shader.combine %3, %2 : <<f32, d2>>
    %texel = shader.sample %4[%0] lod(%1 : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
    shader.store %o, %texel : <vector<4xf32>, output>
    shader.return
  }
}
