// RUN: shader-opt %s --verify-diagnostics --glsl-check-limits

module attributes {glsl.version = 300 : i32, shader.lowered} {
shader.func @main() {
  // expected-error @+1 {{an array of arrays is not in GLSL ES 300}}
  %list = shader.var : <!shader.array<2 x !shader.array<2 x f32>>, function>
  shader.return
}
shader.entry_point "main" @main <fragment>
}
