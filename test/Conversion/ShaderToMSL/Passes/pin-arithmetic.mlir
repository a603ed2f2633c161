// RUN: shader-opt %s --msl-pin-arithmetic | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-pin-arithmetic | diff %t -

// CHECK: shader.func @pinnedProduct{{.*}}msl.pinned
// CHECK: shader.mul
// CHECK: shader.func @main
// CHECK: shader.call @pinnedProduct
// CHECK-NOT: shader.mul
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.interface input @a : f32 io<location = 0>
  shader.interface output @o : f32 io<location = 0>
  shader.entry_point "main" @main <vertex>
  shader.func @main() attributes {debug_name = "main0"} {
    %a = shader.address_of @a : <f32, input>
    %o = shader.address_of @o : <f32, output>
    %0 = shader.load %a : <f32, input>
    %1 = shader.mul %0, %0 : f32
    shader.store %o, %1 : <f32, output>
    shader.return
  }
}
