// RUN: shader-opt %s --msl-fit-attachments | FileCheck %s

// Without its option, it changes nothing.
// RUN: sed '/^module/s/msl.options = {[^}]*}, //' %s | shader-opt > %t
// RUN: shader-opt %t --msl-fit-attachments | diff %t -

// CHECK: shader.interface output @{{.*}} : vector<4xf32> io<location = 0>
// CHECK: shader.global private @o : f32
// CHECK: %[[PADDED:.*]] = shader.construct
// CHECK: shader.store %{{.*}}, %[[PADDED]] : <vector<4xf32>, output>
module attributes {msl.options = {padColors = 1 : i64}, msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @o : f32 io<location = 0>
  shader.entry_point "main" @main <fragment>
  shader.func @main() attributes {debug_name = "main0"} {
    %o = shader.address_of @o : <f32, output>
    %0 = shader.constant 1.000000e+00 : f32
    shader.store %o, %0 : <f32, output>
    shader.return
  }
}
