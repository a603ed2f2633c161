// RUN: shader-opt %s --msl-lower-geometry | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-geometry | diff %t -

// CHECK: msl.version = 30000
// CHECK: msl.argument handle @spvMesh {{.*}}topology::point
// CHECK: shader.func @spvEmitVertex
// CHECK: "set_vertex"
// CHECK: shader.call @spvEmitVertex
!gl_PerVertex = !shader.struct<"gl_PerVertex" block {"gl_Position" : vector<4xf32> io<builtin = position>, "gl_PointSize" : f32 io<builtin = point_size>, "gl_ClipDistance" : !shader.array<1 x f32> io<builtin = clip_distance>, "gl_CullDistance" : !shader.array<1 x f32> io<builtin = cull_distance>}>
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @vertex : !gl_PerVertex {debug_name = ""}
  shader.entry_point "main" @main <geometry, modes = [input_points, output_points], output_vertices = 1, invocations = 1>
  shader.func @main() attributes {debug_name = "main0"} {
    %vertex = shader.address_of @vertex : <!gl_PerVertex, output>
    %0 = shader.constant dense<1.000000e+00> : vector<4xf32>
    %1 = shader.member %vertex[0] : <!gl_PerVertex, output>
    shader.store %1, %0 : <vector<4xf32>, output>
    shader.intrinsic emit_vertex() : () -> ()
    shader.return
  }
}
