// RUN: shader-opt %s --msl-lower-mesh | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-mesh | diff %t -

// CHECK: msl.argument handle @spvMgp
// CHECK: msl.qualifier = "{{\[\[}}object]]"
// CHECK: "set_threadgroups_per_grid"
// CHECK-NEXT: shader.return
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.entry_point "main" @main <task, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() attributes {debug_name = "main0"} {
    %0 = shader.constant 2 : ui32
    %1 = shader.constant 1 : ui32
    shader.intrinsic emit_mesh_tasks(%0, %1, %1) : (ui32, ui32, ui32) -> ()
    shader.unreachable
  }
}
