// RUN: shader-opt %s --msl-match-layout | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-match-layout | diff %t -

// Metal's float3 takes 16 bytes, so one with a float behind it is packed.
// CHECK: {"v" : !msl.packed<vector<3xf32>>, "w" : f32}
// CHECK: msl.repack %{{.*}} : !msl.packed<vector<3xf32>> to vector<3xf32>
!B = !shader.struct<"B" block {"v" : vector<3xf32> offset(0), "w" : f32 offset(12)}>
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.resource storage @buffer : !B set(0) binding(0) {debug_name = "", msl.slots = #msl.slots<buffer = 0>}
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() attributes {debug_name = "main0"} {
    %buffer = shader.address_of @buffer : <!B, storage>
    %0 = shader.member %buffer[0] : <!B, storage>
    %1 = shader.load %0 : <vector<3xf32>, storage>
    %2 = shader.intrinsic length(%1) : (vector<3xf32>) -> f32
    %3 = shader.member %buffer[1] : <!B, storage>
    shader.store %3, %2 : <f32, storage>
    shader.return
  }
}
