// RUN: shader-opt %s --msl-lower-tess-control | FileCheck %s

// RUN: shader-opt %S/Inputs/plain.mlir > %t
// RUN: shader-opt %t --msl-lower-tess-control | diff %t -

// The stage becomes a kernel, and a level a half in a buffer.
// CHECK: msl.argument storage @spvTessLevel {{.*}} #msl.slot<buffer, 26, role = tess_factors>
// CHECK: shader.entry_point "main" @main <compute>
// CHECK: %[[LEVEL:.*]] = shader.convert %{{.*}} : f32 to f16
// CHECK-NEXT: shader.store %{{.*}}, %[[LEVEL]] : <f16, storage>
module attributes {msl.options = {domainTriangles = 1 : i64}, msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @gl_TessLevelInner : !shader.array<2 x f32> io<builtin = tess_level_inner, flags = patch> {msl.mentioned}
  shader.entry_point "main" @main <tess_control, output_vertices = 1>
  shader.func @main() attributes {debug_name = "main0"} {
    %gl_TessLevelInner = shader.address_of @gl_TessLevelInner : <!shader.array<2 x f32>, output>
    %0 = shader.constant 0 : si32
    %1 = shader.constant 2.000000e+00 : f32
    %2 = shader.element %gl_TessLevelInner[%0 : si32] : <!shader.array<2 x f32>, output>
    shader.store %2, %1 : <f32, output>
    shader.return
  }
}
