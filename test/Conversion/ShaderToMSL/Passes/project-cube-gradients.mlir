// RUN: shader-opt %s --msl-project-cube-gradients | FileCheck %s

// It leaves the gradients of other images alone.
// RUN: sed 's/f32, cube>/f32, d3>/g' %s | shader-opt > %t
// RUN: shader-opt %t --msl-project-cube-gradients | diff %t -

// CHECK: %[[DX:.*]] = shader.call @projectCubeGradient
// CHECK-NEXT: %[[DY:.*]] = shader.call @projectCubeGradient
// CHECK-NEXT: shader.sample {{.*}}%[[DX]]{{.*}}%[[DY]]
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @o : vector<4xf32> io<location = 0>
  shader.resource handle @t : !shader.sampled_image<<f32, cube>> set(0) binding(0) {msl.slots = #msl.slots<texture = 0, sampler = 0>}
  shader.interface input @p : vector<3xf32> io<location = 0>
  shader.entry_point "main" @main <fragment>
  shader.func @main() attributes {debug_name = "main0"} {
    %t = shader.address_of @t : <!shader.sampled_image<<f32, cube>>, handle>
    %p = shader.address_of @p : <vector<3xf32>, input>
    %o = shader.address_of @o : <vector<4xf32>, output>
    %0 = shader.load %t : <!shader.sampled_image<<f32, cube>>, handle>
    %1 = shader.load %p : <vector<3xf32>, input>
    %texel = shader.sample %0[%1] dx(%1 : vector<3xf32>) dy(%1 : vector<3xf32>) : <<f32, cube>>, vector<3xf32> -> vector<4xf32>
    shader.store %o, %texel : <vector<4xf32>, output>
    shader.return
  }
}
