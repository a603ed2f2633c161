// RUN: shader-opt %s --msl-lower-tess-eval | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-tess-eval | diff %t -

// A point in a quad has two coordinates in Metal.
// CHECK: msl.argument input @tessCoord : vector<2xf32> "position_in_patch"
// CHECK: shader.entry_point "main" @main <vertex>
// CHECK: patch(quad, 4)
// CHECK: shader.construct {{.*}} -> vector<3xf32>
module attributes {msl.options = {patchControlPoints = 4 : i64}, msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @c : vector<3xf32> io<location = 0> {msl.mentioned}
  shader.interface input @gl_TessCoord : vector<3xf32> io<builtin = tess_coord> {msl.mentioned}
  shader.entry_point "main" @main <tess_eval, modes = [quads, spacing_equal, counter_clockwise]>
  shader.func @main() attributes {debug_name = "main0"} {
    %gl_TessCoord = shader.address_of @gl_TessCoord : <vector<3xf32>, input>
    %c = shader.address_of @c : <vector<3xf32>, output>
    %0 = shader.load %gl_TessCoord : <vector<3xf32>, input>
    shader.store %c, %0 : <vector<3xf32>, output>
    shader.return
  }
}
