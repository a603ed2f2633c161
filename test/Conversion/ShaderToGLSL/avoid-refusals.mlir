// RUN: shader-opt %s --glsl-avoid-refusals | FileCheck %s

module attributes {glsl.version = 450 : i32, shader.lowered} {
// CHECK-LABEL: @subscripts
// CHECK:         %[[ZERO:.*]] = shader.constant 0 : si32
// CHECK-NEXT:    shader.element %{{.*}}[%[[ZERO]]
// CHECK:         shader.var "index"
// CHECK:         shader.element %{{.*}}[%arg0
shader.func @subscripts(%i: si32) {
  %list = shader.var : <!shader.array<2 x f32>, function>
  %five = shader.constant 5 : si32
  %0 = shader.element %list[%five : si32] : <!shader.array<2 x f32>, function>
  %ten = shader.add %five, %five : si32
  %1 = shader.element %list[%ten : si32] : <!shader.array<2 x f32>, function>
  %2 = shader.element %list[%i : si32] : <!shader.array<2 x f32>, function>
  shader.return
}
// CHECK-LABEL: @never_returns
// CHECK:         shader.discard
// CHECK:         shader.return %
shader.func @never_returns() -> f32 {
  shader.discard
}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
}
