// RUN: shader-opt %s --split-input-file --glsl-lower-functions | FileCheck %s

// CHECK:      syntax.call "bitCount"(%arg0) : (ui32) -> si32
// CHECK:      %[[WHOLE:.*]] = shader.var
// CHECK-NEXT: syntax.call writes "modf"(%arg1, %[[WHOLE]])
// CHECK:      shader.intrinsic sin
module attributes {glsl.version = 450 : i32, shader.lowered} {
shader.func @count(%x: ui32, %y: f32) {
  %0 = shader.intrinsic bit_count(%x) : (ui32) -> ui32
  %1:2 = shader.intrinsic modf(%y) : (f32) -> (f32, f32)
  %2 = shader.intrinsic sin(%y) : (f32) -> f32
  shader.return
}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <vertex>
}

// -----

// CHECK: syntax.helper "bit_count"
// CHECK: syntax.helper "trunc"
// CHECK: shader.intrinsic sin
module attributes {glsl.version = 100 : i32, shader.lowered} {
shader.func @count(%x: ui32, %y: f32) {
  %0 = shader.intrinsic bit_count(%x) : (ui32) -> ui32
  %1:2 = shader.intrinsic modf(%y) : (f32) -> (f32, f32)
  %2 = shader.intrinsic sin(%y) : (f32) -> f32
  shader.return
}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <vertex>
}

// -----

// GLSL compares in the type of the memory, so this minimum takes a loop.
// CHECK:      shader.loop
// CHECK:        syntax.call writes "atomicCompSwap"
// CHECK:      syntax.call writes "memoryBarrierShared"()
// CHECK-NEXT: syntax.call writes "barrier"()
module attributes {glsl.version = 450 : i32, shader.lowered} {
shader.global workgroup @least : ui32
shader.func @main() {
  %least = shader.address_of @least : <ui32, workgroup>
  %x = shader.constant -1 : si32
  %old = shader.atomic min %least(%x : si32) workgroup : <ui32, workgroup> -> si32
  shader.barrier workgroup memory workgroup acquire_release|workgroup_memory
  shader.return
}
shader.entry_point "main" @main <compute, workgroup_size = array<i32: 4>>
}
