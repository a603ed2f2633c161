// RUN: shader-opt %s --flutter-bind-vulkan --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: shader.func @draw
// CHECK: %[[SIZE:.*]] = shader.member %uniforms[1]
// CHECK: shader.load %[[SIZE]] : <vector<2xf32>, uniform>
// CHECK: shader.resource handle @image : {{.*}} set(0) binding(65){{$}}
// CHECK: shader.resource uniform @uniforms : {{.*}} set(0) binding(64)
// CHECK-SAME: flutter.words = array<i1: true, false, true, true>
// CHECK: shader.entry_point "main" @draw
shader.resource handle @time : f32 location(0)
shader.resource handle @image : !shader.sampled_image<<f32, d2>> location(1)
shader.resource handle @size : vector<2xf32> location(2)
shader.func @draw() {
  %size = shader.address_of @size : <vector<2xf32>, handle>
  %0 = shader.load %size : <vector<2xf32>, handle>
  shader.return
}
shader.entry_point "draw" @draw <fragment>

// -----

// CHECK: @alone : {{.*}} set(0) binding(64)
shader.resource handle @alone : !shader.sampled_image<<f32, d2>>
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>

// -----

shader.resource handle @fits : !shader.array<1024 x f32>
// expected-error @+1 {{with 'over' the uniforms pass the 16384 bytes that Vulkan promises}}
shader.resource handle @over : f32
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
