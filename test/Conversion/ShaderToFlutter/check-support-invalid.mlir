// RUN: shader-opt %s --flutter-check-support=for-vulkan --split-input-file --verify-diagnostics

// expected-error @+1 {{'main' is a vertex shader, and Flutter loads only fragment shaders}}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <vertex>

// -----

!Cube = !shader.sampled_image<<f32, cube>>
shader.resource handle @sky : !Cube
shader.resource handle @unused : !Cube
shader.interface input @position : vector<2xf32> io<location = 0>
shader.interface input @uv : vector<2xf32> io<location = 1>
shader.interface output @depth : f32 io<builtin = frag_depth>
shader.func @main() {
  %sky = shader.address_of @sky : <!Cube, handle>
  %position = shader.address_of @position : <vector<2xf32>, input>
  %uv = shader.address_of @uv : <vector<2xf32>, input>
  %depth = shader.address_of @depth : <f32, output>
  %0 = shader.load %position : <vector<2xf32>, input>
  // expected-error @+1 {{'uv' is an input, and Impeller gives only the position}}
  %1 = shader.load %uv : <vector<2xf32>, input>
  // expected-error @+1 {{'sky' is a cube image, and Impeller reads only 2D colour images}}
  %2 = shader.load %sky : <!Cube, handle>
  // expected-error @+1 {{'depth' is the builtin frag_depth, and Impeller returns only a colour}}
  %3 = shader.load %depth : <f32, output>
  // expected-error @+1 {{only numbers of 32 bits}}
  %wide = shader.var : <f64, function>
  // expected-error @+1 {{a feature of Vulkan that Impeller does not promise}}
  %first = shader.intrinsic subgroup_elect() : () -> i1
  shader.return
}
shader.entry_point "main" @main <fragment>
