// RUN: shader-opt %s | shader-opt | FileCheck %s

shader.resource handle @t : !shader.sampled_image<<f32, d2>>

// CHECK-LABEL: @ops
shader.func @ops(%v: vector<2xsi32>, %n: si32) {
  // CHECK: shader.counted_loop "i" from 1.000000e+00 : f32 while gt 0.000000e+00 : f32 step -2.500000e-01 : f32
  shader.counted_loop "i" from 1.0 : f32 while gt 0.0 : f32 step -0.25 : f32 {
  ^body(%i: f32):
    // CHECK: shader.break
    shader.break
  }
  %t = shader.address_of @t : <!shader.sampled_image<<f32, d2>>, handle>
  // CHECK: %[[SIZE:.*]] = sksl.image_size %t
  %size = sksl.image_size %t : <!shader.sampled_image<<f32, d2>>, handle>
  // CHECK: sksl.eval %t[%[[SIZE]]]
  %color = sksl.eval %t[%size] : <!shader.sampled_image<<f32, d2>>, handle>
  // CHECK: syntax.helper "and"(%{{.*}}) : (vector<2xsi32>, si32) -> vector<2xsi32>
  %both = syntax.helper "and"(%v, %n) : (vector<2xsi32>, si32) -> vector<2xsi32>
  shader.return
}
