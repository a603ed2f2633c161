// RUN: shader-opt %s --split-input-file --verify-diagnostics --glsl-fit-tess-control | FileCheck %s

module attributes {glsl.version = 450 : i32, shader.lowered} {
shader.interface input @id : si32 io<builtin = invocation_id>
shader.interface output @all : !shader.array<3 x f32> io<location = 0>
shader.interface output @shared : !shader.array<3 x f32> io<location = 1, flags = patch>
// CHECK-LABEL: shader.func @main
shader.func @main() {
  %id = shader.address_of @id : <si32, input>
  %all = shader.address_of @all : <!shader.array<3 x f32>, output>
  %shared = shader.address_of @shared : <!shader.array<3 x f32>, output>
  %x = shader.constant 1.0 : f32
  %own = shader.load %id : <si32, input>
  // CHECK: %[[COPY:.*]] = shader.bitcast
  %copy = shader.bitcast %own : si32 to ui32
  // CHECK: %[[ID:.*]] = shader.load
  // CHECK-NEXT: shader.element %all[%[[ID]] : si32]
  %vertex = shader.element %all[%copy : ui32] : <!shader.array<3 x f32>, output>
  shader.store %vertex, %x : <f32, output>
  // CHECK: shader.element %shared[%[[COPY]] : ui32]
  %part = shader.element %shared[%copy : ui32] : <!shader.array<3 x f32>, output>
  shader.store %part, %x : <f32, output>
  shader.return
}
shader.entry_point "main" @main <tess_control, output_vertices = 3>
}

// -----

module attributes {glsl.version = 450 : i32, shader.lowered} {
shader.interface output @all : !shader.array<3 x f32> io<location = 0>
shader.func @main() {
  %all = shader.address_of @all : <!shader.array<3 x f32>, output>
  %first = shader.constant 0 : si32
  %x = shader.constant 1.0 : f32
  %other = shader.element %all[%first : si32] : <!shader.array<3 x f32>, output>
  // expected-error @+1 {{GLSL lets an invocation write only its own vertex}}
  shader.store %other, %x : <f32, output>
  shader.return
}
shader.entry_point "main" @main <tess_control, output_vertices = 3>
}
