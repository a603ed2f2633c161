// RUN: shader-opt %s --glsl-lower-interface | FileCheck %s

module attributes {glsl.version = 300 : i32, shader.lowered} {
// CHECK: @instance : si32 io<builtin = instance_index>
shader.interface input @instance : ui32 io<builtin = instance_index>
// CHECK-NOT: @size
shader.interface output @size : f32 io<builtin = point_size>
// CHECK: @uv : vector<2xf32> io<location = 0>{{$}}
shader.interface input @uv : vector<2xf32> io<location = 0>
// CHECK: @id : ui32 io<location = 3, flags = flat> {debug_name = "vary_loc3", glsl.by_name}
shader.interface output @id : ui32 io<location = 3>
// CHECK: shader.address_of @SPIRV_Cross_BaseInstance
// CHECK: shader.add
shader.func @main() {
  %instance = shader.address_of @instance : <ui32, input>
  %id = shader.address_of @id : <ui32, output>
  %x = shader.load %instance : <ui32, input>
  shader.store %id, %x : <ui32, output>
  shader.return
}
shader.entry_point "main" @main <vertex>
}
