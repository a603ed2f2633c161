// RUN: shader-opt %s --shader-flatten-interface | FileCheck %s --implicit-check-not=point_size
// RUN: shader-opt %s --shader-flatten-interface --shader-hoist-globals --shader-globals-to-signature | FileCheck %s --check-prefix=SIGNATURE
// RUN: not shader-opt %s --shader-globals-to-signature 2>&1 | FileCheck %s --check-prefix=ORDER

// CHECK-DAG: input @frame_0{{.*}} : vector<2xf32> io<location = 3>
// CHECK-DAG: input @frame_1 : vector<2xf32> io<location = 4>
// CHECK-DAG: global private @frame{{.*}} : !shader.matrix
// CHECK-DAG: output @gl_Position : vector<4xf32> io<builtin = position>

// SIGNATURE-DAG: !main_in = !shader.struct<"main_in" {"weight" : f32 io<location = 0>, "frame_0" : vector<2xf32> io<location = 3>, "frame_1"
// SIGNATURE-DAG: !main_out = !shader.struct<"main_out" {"gl_Position" : vector<4xf32> io<builtin = position>}>
// SIGNATURE: func @main(%arg0: !main_in {shader.name = "in"}, %arg1: ui32 {shader.io = #shader.io<builtin = vertex_index>, shader.name = "index"}) -> !main_out
// SIGNATURE: shader.return %{{.*}} : !main_out

// ORDER: 'frame' is not flat; run --shader-flatten-interface

!Frame = !shader.matrix<2 x vector<2xf32>>
!PerVertex = !shader.struct<"gl_PerVertex" block {
  "gl_Position" : vector<4xf32> io<builtin = position>,
  "gl_PointSize" : f32 io<builtin = point_size>}>

shader.entry_point "main" @main <vertex>
shader.interface input @frame : !Frame io<location = 3>
shader.interface input @index : ui32 io<builtin = vertex_index>
shader.interface input @weight : f32 io<location = 0>
shader.interface output @vertex : !PerVertex
shader.func @main() {
  %frame = shader.address_of @frame : <!Frame, input>
  %index = shader.address_of @index : <ui32, input>
  %vertex = shader.address_of @vertex : <!PerVertex, output>
  %i = shader.load %index : <ui32, input>
  %column = shader.element %frame[%i : ui32] : <!Frame, input>
  %xy = shader.load %column : <vector<2xf32>, input>
  %value = shader.construct %xy, %xy : (vector<2xf32>, vector<2xf32>) -> vector<4xf32>
  %position = shader.member %vertex[0] : <!PerVertex, output>
  shader.store %position, %value : <vector<4xf32>, output>
  shader.return
}
