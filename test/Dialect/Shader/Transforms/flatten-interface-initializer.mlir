// RUN: shader-opt %s --shader-flatten-interface | FileCheck %s --implicit-check-not=clip_distance

// A builtin that only its block's initialiser sets is kept; distances of zero
// clip nothing.
// CHECK: io<builtin = point_size> = 0.0
!PerVertex = !shader.struct<"gl_PerVertex" block {
  "size" : f32 io<builtin = point_size>,
  "clip" : !shader.array<1 x f32> io<builtin = clip_distance>}>
shader.entry_point "main" @main <vertex> interface [@vertex]
shader.interface output @vertex : !PerVertex = unit
shader.func @main() {
  shader.return
}
