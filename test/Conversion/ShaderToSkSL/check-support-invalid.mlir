// RUN: shader-opt %s --sksl-check-support --split-input-file --verify-diagnostics

// expected-error @+1 {{'main' is a vertex shader, and SkSL has only fragment shaders}}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <vertex>

// -----

shader.interface output @id : ui32 io<location = 0>
shader.func @main() {
  %id = shader.address_of @id : <ui32, output>
  // expected-error @+1 {{'id' is not one colour of floats}}
  %0 = shader.load %id : <ui32, output>
  // expected-error @+1 {{a value has more than Skia's limit of 99999 scalars}}
  %huge = shader.var : <!shader.array<1000000000 x f32>, function>
  // expected-error @+1 {{SkSL has no empty structs}}
  %empty = shader.var : <!shader.struct<"Empty" {}>, function>
  // expected-error @+1 {{SkSL has nothing like 'subgroup_elect'}}
  %first = shader.intrinsic subgroup_elect() : () -> i1
  shader.return
}
shader.entry_point "main" @main <fragment>
