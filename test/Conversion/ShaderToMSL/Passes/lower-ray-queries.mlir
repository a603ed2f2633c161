// RUN: shader-opt %s --msl-lower-ray-queries | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-ray-queries | diff %t -

// CHECK: syntax.call method writes "next"(%q)
module attributes {msl.raytracing, msl.version = 20400 : i32, shader.lowered} {
  shader.global private @q : !shader.ray_query
  shader.entry_point "main" @main <compute, workgroup_size = array<i32: 1, 1, 1>>
  shader.func @main() attributes {debug_name = "main0"} {
    %q = shader.address_of @q : <!shader.ray_query, private>
    %0 = shader.intrinsic ray_query_proceed(%q) : (!shader.ptr<!shader.ray_query, private>) -> i1
    shader.return
  }
}
