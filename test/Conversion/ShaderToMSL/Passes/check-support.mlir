// RUN: shader-opt %s --msl-check-support | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-check-support | diff %t -

// Precise arithmetic raises the version, and `main` is no name for Metal.
// CHECK: msl.precise, msl.version = 30200
// CHECK: debug_name = "main0"
!B = !shader.struct<"B" block {"x" : f32 offset(0)}>
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.resource storage @buffer : !B set(0) binding(0) {debug_name = "", msl.slots = #msl.slots<buffer = 0>}
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() {
    %buffer = shader.address_of @buffer : <!B, storage>
    %0 = shader.member %buffer[0] : <!B, storage>
    %1 = shader.load %0 : <f32, storage>
    %2 = shader.member %buffer[0] : <!B, storage>
    %3 = shader.load %2 : <f32, storage>
    %4 = shader.mul %1, %3 {shader.precise} : f32
    %y = shader.var "y" = %4 : <f32, function>
    %5 = shader.load %y : <f32, function>
    %6 = shader.member %buffer[0] : <!B, storage>
    shader.store %6, %5 : <f32, storage>
    shader.return
  }
}
