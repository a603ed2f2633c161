!gl_PerVertex = !shader.struct<"gl_PerVertex" block id(24) {"gl_Position" : vector<4xf32> io<builtin = position>, "gl_PointSize" : f32 io<builtin = point_size>, "gl_ClipDistance" : !shader.array<1 x f32> io<builtin = clip_distance>, "gl_CullDistance" : !shader.array<1 x f32> io<builtin = cull_distance>}>
!gl_PerVertex1 = !shader.struct<"gl_PerVertex" block id(27) {"gl_Position" : vector<4xf32> io<builtin = position>, "gl_PointSize" : f32 io<builtin = point_size>, "gl_ClipDistance" : !shader.array<1 x f32> io<builtin = clip_distance>, "gl_CullDistance" : !shader.array<1 x f32> io<builtin = cull_distance>}>
module {
  shader.interface output @_26 : !gl_PerVertex {debug_name = "", id = 26 : i32}
  shader.interface input @gl_in : !shader.array<3 x !gl_PerVertex1> {id = 31 : i32}
  shader.entry_point "main" @main <geometry, modes = [triangles, output_line_strip], output_vertices = 4, invocations = 1> interface [@_26, @gl_in]
  shader.func @main() attributes {id = 4 : i32} {
    %0 = shader.constant 0 : si32
    %1 = shader.constant 4 : si32
    %2 = shader.constant 3 : si32
    %gl_in = shader.address_of @gl_in : <!shader.array<3 x !gl_PerVertex1>, input>
    %_26 = shader.address_of @_26 : <!gl_PerVertex, output>
    %3 = shader.constant 1 : si32
    %i = shader.var "i" : <si32, function>
    shader.store %i, %0 : <si32, function>
    shader.loop {
      %4 = shader.load %i : <si32, function>
      %5 = shader.compare lt %4, %1 : si32
      %6 = shader.not %5 : i1
      shader.if %6 {
        shader.break
      }
      %7 = shader.load %i : <si32, function>
      %8 = shader.mod %7, %2 : si32
      %9 = shader.element %gl_in[%8 : si32] : <!shader.array<3 x !gl_PerVertex1>, input>
      %10 = shader.member %9[0] : <!gl_PerVertex1, input>
      %11 = shader.load %10 : <vector<4xf32>, input>
      %12 = shader.member %_26[0] : <!gl_PerVertex, output>
      shader.store %12, %11 : <vector<4xf32>, output>
      shader.intrinsic emit_vertex() : () -> ()
      shader.yield
    } continuing {
      %4 = shader.load %i : <si32, function>
      %5 = shader.add %4, %3 : si32
      shader.store %i, %5 : <si32, function>
      shader.yield
    }
    shader.intrinsic end_primitive() : () -> ()
    shader.return
  }
}

