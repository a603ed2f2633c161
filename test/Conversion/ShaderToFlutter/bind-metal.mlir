// RUN: shader-opt %s --flutter-bind-metal | FileCheck %s
// RUN: shader-opt %s --flutter-bind-metal=padded=false | FileCheck %s --check-prefix=TIGHT

// CHECK: @time : f32 set(0) binding(0) location(0){{$}}
// CHECK-NEXT: @points : {{.*}} set(0) binding(1) location(1) {flutter.words = array<i1: true, true, true, false>}
// CHECK-NEXT: @image : {{.*}} set(1) binding(0) location(2)

// TIGHT: %[[THREE:.*]] = shader.constant 3 : si32
// TIGHT: %[[START:.*]] = shader.mul %{{.*}}, %[[THREE]]
// TIGHT: shader.element %points_floats{{.*}}[%[[START]] : si32]
// TIGHT: @points_floats : !shader.array<6 x f32> set(0) binding(1)
// TIGHT-SAME: flutter.name = "points", flutter.type = !shader.array<2 x vector<3xf32>>
!Points = !shader.array<2 x vector<3xf32>>
shader.resource handle @image : !shader.sampled_image<<f32, d2>> location(0)
shader.resource handle @time : f32 location(4)
shader.resource handle @points : !Points location(7)
shader.func @main() {
  %time = shader.address_of @time : <f32, handle>
  %points = shader.address_of @points : <!Points, handle>
  %0 = shader.load %time : <f32, handle>
  %i = shader.convert %0 : f32 to si32
  %point = shader.element %points[%i : si32] : <!Points, handle>
  %1 = shader.load %point : <vector<3xf32>, handle>
  shader.return
}
shader.entry_point "main" @main <fragment>
