// RUN: shader-opt %s --shader-split-samplers=suffix=_sampler > %t
// RUN: FileCheck %s < %t

// An image that is combined just for its use stays as it is.
// RUN: shader-opt %t --shader-split-samplers | diff %t -

// CHECK: @t : !shader.image<f32, d2> set(0) binding(0)
// CHECK-NEXT: @t_sampler : !shader.sampler set(0) binding(0)
// CHECK: %[[PAIR:.*]] = shader.combine
// CHECK-NEXT: shader.sample %[[PAIR]]
shader.interface output @o : vector<4xf32> io<location = 0>
shader.resource handle @t : !shader.sampled_image<<f32, d2>> set(0) binding(0)
shader.entry_point "main" @main <fragment>
shader.func @main() {
  %t = shader.address_of @t : <!shader.sampled_image<<f32, d2>>, handle>
  %0 = shader.constant dense<0.000000e+00> : vector<2xf32>
  %o = shader.address_of @o : <vector<4xf32>, output>
  %1 = shader.load %t : <!shader.sampled_image<<f32, d2>>, handle>
  %texel = shader.sample %1[%0] : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.store %o, %texel : <vector<4xf32>, output>
  shader.return
}
