// RUN: shader-opt %s --msl-build-entry | FileCheck %s

// CHECK-NOT: msl.argument
// CHECK-NOT: shader.entry_point
// CHECK: shader.func @main(%arg0: ui32 {msl.attribute = "thread_index_in_threadgroup"
// CHECK-SAME: %arg1: !shader.ptr<!B, storage> {msl.attribute = #msl.slot<buffer, 0>
!B = !shader.struct<"B" block {"n" : ui32 offset(0)}>
module attributes {msl.version = 20300 : i32, shader.lowered} {
  msl.argument storage @buffer : !B #msl.slot<buffer, 0> {debug_name = ""}
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main(%arg0: ui32 {shader.io = #shader.io<builtin = local_invocation_index>, shader.name = "gl_LocalInvocationIndex"}) attributes {debug_name = "main0"} {
    %0 = shader.view %arg0 : <ui32, input>
    %buffer = shader.address_of @buffer : <!B, storage>
    %1 = shader.load %0 : <ui32, input>
    %2 = shader.member %buffer[0] : <!B, storage>
    shader.store %2, %1 : <ui32, storage>
    shader.return
  }
}
