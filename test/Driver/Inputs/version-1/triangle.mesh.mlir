!gl_MeshPerVertexEXT = !shader.struct<"gl_MeshPerVertexEXT" block id(17) {"gl_Position" : vector<4xf32> io<builtin = position>, "gl_PointSize" : f32 io<builtin = point_size>, "gl_ClipDistance" : !shader.array<1 x f32> io<builtin = clip_distance>, "gl_CullDistance" : !shader.array<1 x f32> io<builtin = cull_distance>}>
module {
  shader.interface input @gl_LocalInvocationIndex : ui32 io<builtin = local_invocation_index> {id = 10 : i32}
  shader.interface output @gl_MeshVerticesEXT : !shader.array<3 x !gl_MeshPerVertexEXT> {id = 20 : i32}
  shader.interface output @corner : !shader.array<3 x f32> io<location = 0> {id = 38 : i32}
  shader.interface output @gl_PrimitiveTriangleIndicesEXT : !shader.array<1 x vector<3xui32>> io<builtin = primitive_triangle_indices> {id = 53 : i32}
  shader.entry_point "main" @main <mesh, modes = [output_triangles], workgroup_size = array<i32: 3, 1, 1>, output_vertices = 3, output_primitives = 1> interface [@gl_LocalInvocationIndex, @gl_MeshVerticesEXT, @corner, @gl_PrimitiveTriangleIndicesEXT]
  shader.func @main() attributes {id = 4 : i32} {
    %gl_LocalInvocationIndex = shader.address_of @gl_LocalInvocationIndex : <ui32, input>
    %0 = shader.constant 3 : ui32
    %1 = shader.constant 1 : ui32
    %2 = shader.constant 1 : si32
    %3 = shader.constant 0.000000e+00 : f32
    %4 = shader.constant 1.000000e+00 : f32
    %gl_MeshVerticesEXT = shader.address_of @gl_MeshVerticesEXT : <!shader.array<3 x !gl_MeshPerVertexEXT>, output>
    %corner = shader.address_of @corner : <!shader.array<3 x f32>, output>
    %5 = shader.constant 0 : ui32
    %gl_PrimitiveTriangleIndicesEXT = shader.address_of @gl_PrimitiveTriangleIndicesEXT : <!shader.array<1 x vector<3xui32>>, output>
    %6 = shader.constant 0 : si32
    %7 = shader.constant dense<[0, 1, 2]> : vector<3xui32>
    %i = shader.var "i" : <ui32, function>
    %8 = shader.load %gl_LocalInvocationIndex : <ui32, input>
    shader.store %i, %8 : <ui32, function>
    shader.intrinsic set_mesh_outputs(%0, %1) : (ui32, ui32) -> ()
    %9 = shader.load %i : <ui32, function>
    %10 = shader.load %i : <ui32, function>
    %11 = shader.and %10, %1 : ui32
    %12 = shader.convert %11 : ui32 to f32
    %13 = shader.load %i : <ui32, function>
    %14 = shader.shr %13, %2 : ui32, si32
    %15 = shader.convert %14 : ui32 to f32
    %16 = shader.construct %12, %15, %3, %4 : (f32, f32, f32, f32) -> vector<4xf32>
    %17 = shader.element %gl_MeshVerticesEXT[%9 : ui32] : <!shader.array<3 x !gl_MeshPerVertexEXT>, output>
    %18 = shader.member %17[0] : <!gl_MeshPerVertexEXT, output>
    shader.store %18, %16 : <vector<4xf32>, output>
    %19 = shader.load %i : <ui32, function>
    %20 = shader.load %i : <ui32, function>
    %21 = shader.convert %20 : ui32 to f32
    %22 = shader.element %corner[%19 : ui32] : <!shader.array<3 x f32>, output>
    shader.store %22, %21 : <f32, output>
    %23 = shader.load %i : <ui32, function>
    %24 = shader.compare eq %23, %5 : ui32
    shader.if %24 {
      %25 = shader.element %gl_PrimitiveTriangleIndicesEXT[%6 : si32] : <!shader.array<1 x vector<3xui32>>, output>
      shader.store %25, %7 : <vector<3xui32>, output>
      shader.yield
    }
    shader.return
  }
}

