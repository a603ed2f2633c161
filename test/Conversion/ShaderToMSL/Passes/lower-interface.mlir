// RUN: shader-opt %s --msl-lower-interface | FileCheck %s

// Without its option, it changes nothing.
// RUN: sed '/^module/s/msl.options = {[^}]*}, //' %s | shader-opt > %t
// RUN: shader-opt %t --msl-lower-interface | diff %t -

// The position is flipped once the shader has written it.
// CHECK: shader.store %gl_Position,
// CHECK: %[[Y:.*]] = shader.element
// CHECK: %[[FLIPPED:.*]] = shader.neg
// CHECK-NEXT: shader.store %[[Y]], %[[FLIPPED]]
module attributes {msl.options = {flipVertY = 1 : i64}, msl.version = 20300 : i32} {
  shader.interface output @gl_Position : vector<4xf32> io<builtin = position>
  shader.entry_point "main" @main <vertex>
  shader.func @main() attributes {debug_name = "main0"} {
    %0 = shader.constant dense<1.000000e+00> : vector<4xf32>
    %gl_Position = shader.address_of @gl_Position : <vector<4xf32>, output>
    shader.store %gl_Position, %0 : <vector<4xf32>, output>
    shader.return
  }
}
