!gl_PerVertex = !shader.struct<"gl_PerVertex" block id(26) {"gl_Position" : vector<4xf32> io<builtin = position>, "gl_PointSize" : f32 io<builtin = point_size>, "gl_ClipDistance" : !shader.array<1 x f32> io<builtin = clip_distance>, "gl_CullDistance" : !shader.array<1 x f32> io<builtin = cull_distance>}>
module {
  shader.interface output @uv : vector<2xf32> io<location = 0> {id = 9 : i32}
  shader.interface input @bounds : vector<4xf32> io<location = 0, flags = patch> {id = 12 : i32}
  shader.interface input @gl_TessCoord : vector<3xf32> io<builtin = tess_coord> {id = 19 : i32}
  shader.interface output @_28 : !gl_PerVertex {debug_name = "", id = 28 : i32}
  shader.resource handle @heights : !shader.sampled_image<<f32, d2>> set(0) binding(0) {id = 35 : i32}
  shader.entry_point "main" @main <tess_eval, modes = [quads, spacing_fractional_odd, counter_clockwise]> interface [@uv, @bounds, @gl_TessCoord, @_28, @heights]
  shader.func @main() attributes {id = 4 : i32} {
    %bounds = shader.address_of @bounds : <vector<4xf32>, input>
    %gl_TessCoord = shader.address_of @gl_TessCoord : <vector<3xf32>, input>
    %uv = shader.address_of @uv : <vector<2xf32>, output>
    %heights = shader.address_of @heights : <!shader.sampled_image<<f32, d2>>, handle>
    %0 = shader.constant 0.000000e+00 : f32
    %1 = shader.constant 1.000000e+00 : f32
    %_28 = shader.address_of @_28 : <!gl_PerVertex, output>
    %2 = shader.load %bounds : <vector<4xf32>, input>
    %3 = shader.swizzle %2 [0, 1] : vector<4xf32> -> vector<2xf32>
    %4 = shader.load %bounds : <vector<4xf32>, input>
    %5 = shader.swizzle %4 [2, 3] : vector<4xf32> -> vector<2xf32>
    %6 = shader.load %gl_TessCoord : <vector<3xf32>, input>
    %7 = shader.swizzle %6 [0, 1] : vector<3xf32> -> vector<2xf32>
    %8 = shader.intrinsic mix(%3, %5, %7) : (vector<2xf32>, vector<2xf32>, vector<2xf32>) -> vector<2xf32>
    shader.store %uv, %8 : <vector<2xf32>, output>
    %9 = shader.load %uv : <vector<2xf32>, output>
    %10 = shader.load %heights : <!shader.sampled_image<<f32, d2>>, handle>
    %11 = shader.load %uv : <vector<2xf32>, output>
    %texel = shader.sample %10[%11] lod(%0 : f32) : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
    %12 = shader.extract %texel[0] : vector<4xf32>
    %13 = shader.extract %9[0] : vector<2xf32>
    %14 = shader.extract %9[1] : vector<2xf32>
    %15 = shader.construct %13, %14, %12, %1 : (f32, f32, f32, f32) -> vector<4xf32>
    %16 = shader.member %_28[0] : <!gl_PerVertex, output>
    shader.store %16, %15 : <vector<4xf32>, output>
    shader.return
  }
}

