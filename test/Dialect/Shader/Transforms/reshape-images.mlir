// RUN: shader-opt %s --shader-reshape-images=rows | FileCheck %s

// Each option leaves the other kind of image alone.
// RUN: shader-opt %s > %t
// RUN: shader-opt %t --shader-reshape-images=cube-arrays | diff %t -

// CHECK: shader.resource handle @t : !shader.sampled_image<<f32, d2>>
// CHECK: shader.constant 5.000000e-01 : f32
// CHECK: %[[PLACE:.*]] = shader.construct
// CHECK: shader.sample %{{.*}}[%[[PLACE]]] : <<f32, d2>>, vector<2xf32>
shader.interface output @o : vector<4xf32> io<location = 0>
shader.resource handle @t : !shader.sampled_image<<f32, d1>> set(0) binding(0)
shader.interface input @p : f32 io<location = 0>
shader.entry_point "main" @main <fragment>
shader.func @main() {
  %t = shader.address_of @t : <!shader.sampled_image<<f32, d1>>, handle>
  %p = shader.address_of @p : <f32, input>
  %o = shader.address_of @o : <vector<4xf32>, output>
  %0 = shader.load %t : <!shader.sampled_image<<f32, d1>>, handle>
  %1 = shader.load %p : <f32, input>
  %texel = shader.sample %0[%1] : <<f32, d1>>, f32 -> vector<4xf32>
  shader.store %o, %texel : <vector<4xf32>, output>
  shader.return
}
