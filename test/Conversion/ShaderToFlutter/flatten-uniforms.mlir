// RUN: shader-opt %s --flutter-flatten-uniforms=inputs-as-uniforms --split-input-file | FileCheck %s

// Loose uniforms keep their locations, used or not.
// CHECK-LABEL: shader.func @main
// CHECK: shader.resource handle @first : !shader.array<2 x f32> location(0)
// CHECK-NEXT: shader.resource handle @image : !shader.sampled_image<<f32, d2>> location(2)
// CHECK-NEXT: shader.resource handle @flag : f32 location(3)
// CHECK-NEXT: shader.resource handle @tall : !shader.array<2 x vector<3xf32>> location(7)
shader.resource handle @tall : !shader.matrix<2 x vector<3xf32>> location(7)
shader.resource handle @flag : i1 location(3)
shader.resource handle @image : !shader.sampled_image<<f32, d2>> location(2)
shader.resource handle @first : !shader.array<2 x f32> location(0)
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>

// -----

!Light = !shader.struct<"Light" {"power" : f32 offset(0)}>
!Lights = !shader.array<2 x !Light, stride = 16>
!Scene = !shader.struct<"Scene" block {"count" : ui32 offset(0), "lights" : !Lights offset(16)}>
shader.interface input @uv : vector<2xf32> io<location = 0>
shader.resource uniform @scene : !Scene set(0) binding(0)

// A computed index across uniforms reads a private copy.
// CHECK-LABEL: shader.func @main
// CHECK: shader.address_of @scene_lights_1_power
// CHECK: shader.store %gathered
// CHECK: %[[COUNT:.*]] = shader.load %scene_count
// CHECK: %[[N:.*]] = shader.convert %[[COUNT]] : f32 to ui32
// CHECK: shader.element %gathered{{.*}}[%[[N]] : ui32]
// CHECK: shader.resource handle @scene_count : f32 location(0)
// CHECK-NEXT: shader.resource handle @scene_lights_0_power : f32 location(1)
// CHECK-NEXT: shader.resource handle @scene_lights_1_power : f32 location(2)
// CHECK: shader.resource handle @uv : vector<2xf32> location(3)
shader.func @main() {
  %scene = shader.address_of @scene : <!Scene, uniform>
  %count = shader.member %scene[0] : <!Scene, uniform>
  %n = shader.load %count : <ui32, uniform>
  %lights = shader.member %scene[1] : <!Scene, uniform>
  %light = shader.element %lights[%n : ui32] : <!Lights, uniform>
  %0 = shader.load %light : <!Light, uniform>
  shader.return
}
shader.entry_point "main" @main <fragment>
