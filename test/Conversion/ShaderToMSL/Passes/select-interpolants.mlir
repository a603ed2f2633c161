// RUN: shader-opt %s --msl-select-interpolants | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-select-interpolants | diff %t -

// Each element is interpolated, and the index chooses a result.
// CHECK: %[[FIRST:.*]] = shader.intrinsic interpolate_at_centroid
// CHECK: %[[SECOND:.*]] = shader.intrinsic interpolate_at_centroid
// CHECK-NEXT: shader.select %{{.*}}, %[[SECOND]], %[[FIRST]]
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @o : f32 io<location = 0>
  shader.interface input @x : !shader.array<2 x f32> io<location = 0>
  shader.interface input @i : si32 io<location = 2, flags = flat>
  shader.entry_point "main" @main <fragment>
  shader.func @main() attributes {debug_name = "main0"} {
    %i = shader.address_of @i : <si32, input>
    %x = shader.address_of @x : <!shader.array<2 x f32>, input>
    %o = shader.address_of @o : <f32, output>
    %0 = shader.load %i : <si32, input>
    %1 = shader.element %x[%0 : si32] : <!shader.array<2 x f32>, input>
    %2 = shader.intrinsic interpolate_at_centroid(%1) : (!shader.ptr<f32, input>) -> f32
    shader.store %o, %2 : <f32, output>
    shader.return
  }
}
