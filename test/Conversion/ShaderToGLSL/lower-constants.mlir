// RUN: shader-opt %s --glsl-lower-constants | FileCheck %s

// CHECK: glsl.fixed_ids = array<i32: 2>
module attributes {glsl.version = 450 : i32, shader.lowered} {
// CHECK: shader.spec_constant @count
shader.spec_constant @count : ui32 spec_id(1) = 4 : ui32
// CHECK-NOT: shader.spec_constant
shader.spec_constant @lights : ui32 spec_id(2) = 3 : ui32
shader.spec_constant @twice : ui32 {
  %count = shader.spec_value @count : ui32
  %sum = shader.add %count, %count : ui32
  shader.yield %sum : ui32
}
// CHECK: @list : !shader.array<@count x f32>
shader.global private @list : !shader.array<@count x f32>
// CHECK: @textures : !shader.array<3 x
shader.resource handle @textures : !shader.array<@lights x !shader.sampled_image<<f32, d2>>> set(0) binding(0)
// CHECK: %[[COUNT:.*]] = shader.spec_value @count
// CHECK: shader.add %[[COUNT]], %[[COUNT]]
shader.func @get() -> ui32 {
  %twice = shader.spec_value @twice : ui32
  shader.return %twice : ui32
}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
}
