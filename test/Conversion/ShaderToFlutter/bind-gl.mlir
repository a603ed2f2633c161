// RUN: shader-opt %s --flutter-bind-gl --verify-diagnostics | FileCheck %s

// CHECK: @u_size : f32 {debug_name = "u_size", flutter.name = "u_size"}
shader.resource handle @u_size : f32
// CHECK: @uSize : f32 {debug_name = "uSize_3", flutter.name = "uSize_3"}
// expected-warning @+1 {{there it is called 'uSize_3'}}
shader.resource handle @uSize : f32
// CHECK: @usize2 : f32 {debug_name = "usize2", flutter.name = "usize2"}
shader.resource handle @usize2 : f32
// The printer would put letters before this one.
// CHECK: @spvScale : f32 {debug_name = "_spvscale", flutter.name = "spvScale"}
shader.resource handle @spvScale : f32
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
