// RUN: shader-opt %s --msl-link-library --split-input-file | FileCheck %s

// CHECK-LABEL: module attributes {msl.version = 30000 : i32, shader.lowered}
// CHECK-NEXT:  shader.func @alike
// CHECK:       shader.func @unlike()
// CHECK-NOT:   shader.func @alike
// CHECK:       shader.func @unlike.1(%arg0: f32) attributes {debug_name = "unlike"}
// CHECK:       shader.call @unlike.1(
module {
  module attributes {msl.version = 30000 : i32, shader.lowered} {
    shader.func @alike() { shader.return }
    shader.func @unlike() { shader.return }
  }
  module attributes {msl.version = 20300 : i32, shader.lowered} {
    shader.func @alike() { shader.return }
    shader.func @unlike(%x: f32) { shader.return }
    shader.func @caller(%x: f32) {
      shader.call @unlike(%x) : (f32) -> ()
      shader.return
    }
  }
}

// -----

// CHECK-LABEL: module {
// CHECK-NEXT:    shader.func @unchanged
shader.func @unchanged() { shader.return }
