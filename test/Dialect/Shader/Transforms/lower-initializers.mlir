// RUN: shader-opt %s --shader-lower-initializers | FileCheck %s

// CHECK: shader.interface output @color : f32 io<location = 0>{{$}}
shader.interface output @color : f32 io<location = 0> = 0.5 : f32
// CHECK: shader.global private @long : !shader.array<100 x f32>{{$}}
shader.global private @long : !shader.array<100 x f32> = unit
// CHECK: shader.global private @short : f32 = 1.0
shader.global private @short : f32 = 1.0 : f32

// CHECK-LABEL: shader.func @main
// CHECK:         shader.loop
// CHECK:         shader.store %color
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
