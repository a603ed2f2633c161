// RUN: shader-opt %s --msl-capture-vertices | FileCheck %s

// Without its option, it changes nothing.
// RUN: sed '/^module/s/msl.options = {[^}]*}, //' %s | shader-opt > %t
// RUN: shader-opt %t --msl-capture-vertices | diff %t -

// CHECK: shader.global private @y : f32
// CHECK: msl.argument storage @spvOut {{.*}} #msl.slot<buffer, 28, role = output>
// CHECK: shader.element %spvOut
// CHECK: shader.store {{.*}} : <f32, storage>
module attributes {msl.options = {captureOutput = 1 : i64}, msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @y : f32 io<location = 0>
  shader.entry_point "main" @main <vertex>
  shader.func @main() attributes {debug_name = "main0"} {
    %y = shader.address_of @y : <f32, output>
    %0 = shader.constant 1.000000e+00 : f32
    shader.store %y, %0 : <f32, output>
    shader.return
  }
}
