// RUN: shader-opt %s --msl-overlay-blocks | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-overlay-blocks | diff %t -

// CHECK: shader.global workgroup @blocks : !shader.array<1 x vector<4xui32>>
// CHECK-NOT: shader.global
// CHECK: shader.bitcast %blocks{{.*}} to !shader.ptr<!A, workgroup>
// CHECK: shader.bitcast %blocks{{.*}} to !shader.ptr<!B, workgroup>
!A = !shader.struct<"A" block {"x" : si32 offset(0)}>
!B = !shader.struct<"B" block {"y" : f32 offset(0)}>
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.global workgroup @b : !B qualifiers(aliased)
  shader.global workgroup @a : !A qualifiers(aliased)
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() attributes {debug_name = "main0"} {
    %a = shader.address_of @a : <!A, workgroup>
    %b = shader.address_of @b : <!B, workgroup>
    %0 = shader.member %a[0] : <!A, workgroup>
    %1 = shader.load %0 : <si32, workgroup>
    %2 = shader.convert %1 : si32 to f32
    %3 = shader.member %b[0] : <!B, workgroup>
    shader.store %3, %2 : <f32, workgroup>
    shader.return
  }
}
