// RUN: shader-opt %s --glsl-bind-resources | FileCheck %s
// RUN: shader-opt %s --glsl-bind-resources='indices=1,0,9' | FileCheck %s --check-prefix=GIVEN

!Pair = !shader.sampled_image<<f32, d2>>
// CHECK: glsl.extensions = ["GL_ARB_shading_language_420pack"]
module attributes {glsl.version = 330 : i32, shader.lowered} {
// CHECK: @list {{.*}}glsl.index = 0
shader.resource handle @list : !shader.array<2 x !Pair> set(0) binding(0)
// CHECK: @clash {{.*}}glsl.index = 3
// GIVEN: @clash {{.*}}glsl.index = 9
shader.resource handle @clash : !Pair set(1) binding(0)
// CHECK: @own {{.*}}glsl.index = 2
shader.resource handle @own : !Pair set(0) binding(2)
// CHECK: @loose : f32 location(0){{$}}
shader.resource handle @loose : f32 location(0)
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
}
