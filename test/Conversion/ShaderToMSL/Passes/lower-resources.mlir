// RUN: shader-opt %s --msl-lower-resources | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-resources | diff %t -

// CHECK-NOT: shader.resource
// CHECK: msl.argument storage @buffer : !B #msl.slot<buffer, 0>
!B = !shader.struct<"B" block {"x" : f32 offset(0)}>
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.resource storage @buffer : !B set(0) binding(5) {debug_name = "", msl.slots = #msl.slots<buffer = 0>}
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() attributes {debug_name = "main0"} {
    %buffer = shader.address_of @buffer : <!B, storage>
    %0 = shader.constant 1.000000e+00 : f32
    %1 = shader.member %buffer[0] : <!B, storage>
    shader.store %1, %0 : <f32, storage>
    shader.return
  }
}
