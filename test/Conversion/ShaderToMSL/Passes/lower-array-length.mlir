// RUN: shader-opt %s --msl-lower-array-length | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-array-length | diff %t -

// The length is the size of the buffer, less the offset, over the stride.
// CHECK: msl.argument uniform @spvBufferSizeConstants {{.*}} #msl.slot<buffer, 25, role = buffer_sizes>
// CHECK: %[[BYTES:.*]] = shader.sub
// CHECK: shader.div %[[BYTES]]
// CHECK-NOT: shader.array_length
!B = !shader.struct<"B" block {"n" : si32 offset(0), "x" : !shader.array<? x f32, stride = 4> offset(4)}>
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.resource storage @buffer : !B set(0) binding(0) {debug_name = "", msl.mentioned, msl.slots = #msl.slots<buffer = 0>}
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() attributes {debug_name = "main0"} {
    %buffer = shader.address_of @buffer : <!B, storage>
    %0 = shader.array_length %buffer : <!B, storage>
    %1 = shader.bitcast %0 : ui32 to si32
    %2 = shader.member %buffer[0] : <!B, storage>
    shader.store %2, %1 : <si32, storage>
    shader.return
  }
}
