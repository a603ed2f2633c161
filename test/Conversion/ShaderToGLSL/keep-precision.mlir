// RUN: shader-opt %s --glsl-keep-precision | FileCheck %s

module attributes {glsl.version = 320 : i32, shader.lowered} {
// CHECK-LABEL: @products
// CHECK-NEXT:    shader.mul %arg0, %arg0 {shader.relaxed}
// CHECK-NEXT:    shader.mul %arg0, %arg1
// CHECK-NEXT:    %[[COPY:.*]] = shader.var = %arg0
// CHECK-NEXT:    %[[HIGH:.*]] = shader.load %[[COPY]]
// CHECK-NEXT:    shader.mul %[[HIGH]], %arg0
// CHECK-NEXT:    %[[SUM:.*]] = shader.add
// CHECK-NEXT:    shader.var = %[[SUM]] {shader.kept, shader.precise}
shader.func @products(%low: f32 {shader.relaxed}, %high: f32) -> f32 {
  %0 = shader.mul %low, %low {shader.relaxed} : f32
  %1 = shader.mul %low, %high : f32
  %2 = shader.mul %low, %low : f32
  %3 = shader.add %1, %2 {shader.precise} : f32
  shader.return %3 : f32
}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
}
