// RUN: shader-opt %s --msl-lower-atomics | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-atomics | diff %t -

// CHECK: %[[ATOMIC:.*]] = shader.bitcast {{.*}}"atomic_uint"
// CHECK: "atomic_fetch_add_explicit"(%[[ATOMIC]],
!B = !shader.struct<"B" block {"n" : ui32 offset(0)}>
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.resource storage @buffer : !B set(0) binding(0) {debug_name = "", msl.slots = #msl.slots<buffer = 0>}
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() attributes {debug_name = "main0"} {
    %buffer = shader.address_of @buffer : <!B, storage>
    %0 = shader.constant 1 : ui32
    %1 = shader.member %buffer[0] : <!B, storage>
    %2 = shader.atomic add %1(%0 : ui32) device : <ui32, storage> -> ui32
    shader.return
  }
}
