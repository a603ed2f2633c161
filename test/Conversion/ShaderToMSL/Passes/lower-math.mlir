// RUN: shader-opt %s --msl-lower-math | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-math | diff %t -

// CHECK: syntax.call "precise::tanh"
!B = !shader.struct<"B" block {"x" : f32 offset(0)}>
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.resource storage @buffer : !B set(0) binding(0) {debug_name = "", msl.slots = #msl.slots<buffer = 0>}
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() attributes {debug_name = "main0"} {
    %buffer = shader.address_of @buffer : <!B, storage>
    %0 = shader.member %buffer[0] : <!B, storage>
    %1 = shader.load %0 : <f32, storage>
    %2 = shader.intrinsic tanh(%1) : (f32) -> f32
    %3 = shader.member %buffer[0] : <!B, storage>
    shader.store %3, %2 : <f32, storage>
    shader.return
  }
}
