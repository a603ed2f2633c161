// RUN: shader-opt %s --flutter-flatten-uniforms --split-input-file --verify-diagnostics

// expected-error @+1 {{with 'table' the uniforms pass the limit of 99999 scalars}}
shader.resource handle @table : !shader.array<25000 x vector<4xf32>>
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>

// -----

!Images = !shader.array<2 x !shader.sampled_image<<f32, d2>>>
shader.resource handle @images : !Images
shader.resource handle @which : si32
shader.func @main() {
  %images = shader.address_of @images : <!Images, handle>
  %which = shader.address_of @which : <si32, handle>
  %i = shader.load %which : <si32, handle>
  // expected-error @+1 {{what holds one needs a constant index}}
  %image = shader.element %images[%i : si32] : <!Images, handle>
  shader.return
}
shader.entry_point "main" @main <fragment>
