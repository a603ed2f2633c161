// RUN: not shader-translate --export-msl %s 2>&1 | FileCheck %s --implicit-check-not=metal_stdlib
// CHECK: error: cannot print a module that is not lowered to MSL; run --shader-to-msl-pipeline first

shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1>>
shader.func @main() {
  shader.return
}
