// RUN: shader-opt %s --split-input-file --shader-defer-demotion | FileCheck %s

// CHECK-LABEL: shader.func @main
// CHECK-NOT:     demote
// CHECK:         shader.store %discarded
// CHECK:         shader.if
// CHECK-NEXT:      shader.discard
shader.func @main() {
  shader.intrinsic demote() : () -> ()
  shader.return
}
shader.entry_point "main" @main <fragment>

// -----

// CHECK-LABEL: shader.func @main() {
// CHECK-NEXT:    shader.discard
shader.func @main() {
  shader.discard
}
shader.entry_point "main" @main <fragment>
