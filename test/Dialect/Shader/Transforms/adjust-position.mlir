// RUN: shader-opt %s --shader-adjust-position='flip-y depth-from-zero' | FileCheck %s

// A stage without a position stays as it is.
// RUN: sed 's/builtin = position/location = 0/' %s | shader-opt > %t
// RUN: shader-opt %t --shader-adjust-position=flip-y | diff %t -

// Both follow the shader's own store.
// CHECK: shader.store %gl_Position,
// CHECK: %[[SUM:.*]] = shader.add %
// CHECK: %[[HALF:.*]] = shader.constant 5.0{{0*}}e-01
// CHECK-NEXT: shader.mul %[[SUM]], %[[HALF]]
// CHECK: %[[Y:.*]] = shader.element
// CHECK: %[[FLIPPED:.*]] = shader.neg
// CHECK-NEXT: shader.store %[[Y]], %[[FLIPPED]]
shader.interface output @gl_Position : vector<4xf32> io<builtin = position>
shader.entry_point "main" @main <vertex>
shader.func @main() {
  %0 = shader.constant dense<1.000000e+00> : vector<4xf32>
  %gl_Position = shader.address_of @gl_Position : <vector<4xf32>, output>
  shader.store %gl_Position, %0 : <vector<4xf32>, output>
  shader.return
}
