// RUN: shader-opt %s --msl-lower-multiview | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-multiview | diff %t -

// The view is the remainder of the instance, and chooses the layer.
// CHECK: shader.global private @gl_ViewIndex
// CHECK: msl.argument uniform @spvViewMask {{.*}} #msl.slot<buffer, 24, role = view_mask>
// CHECK: %[[VIEW:.*]] = shader.rem
// CHECK: shader.store %layer, %[[VIEW]]
module attributes {msl.options = {multiview = 1 : i64}, msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @v : si32 io<location = 0>
  shader.interface input @gl_ViewIndex : si32 io<builtin = view_index>
  shader.entry_point "main" @main <vertex>
  shader.func @main() attributes {debug_name = "main0"} {
    %gl_ViewIndex = shader.address_of @gl_ViewIndex : <si32, input>
    %v = shader.address_of @v : <si32, output>
    %0 = shader.load %gl_ViewIndex : <si32, input>
    shader.store %v, %0 : <si32, output>
    shader.return
  }
}
