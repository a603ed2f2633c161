module {
  shader.resource handle @leaves : !shader.sampled_image<<f32, d2>> set(0) binding(0) {id = 13 : i32}
  shader.interface input @uv : vector<2xf32> io<location = 0> {id = 17 : i32}
  shader.spec_constant @cutoff : f32 spec_id(0) = 5.000000e-01 : f32 attributes {id = 25 : i32}
  shader.resource handle @shadow : !shader.sampled_image<<f32, d2, flags = depth>> set(0) binding(1) {id = 35 : i32}
  shader.interface input @lightSpace : vector<4xf32> io<location = 1> {id = 38 : i32}
  shader.interface output @color : vector<4xf32> io<location = 0> {id = 45 : i32}
  shader.interface input @gl_FrontFacing : i1 io<builtin = front_facing> {id = 50 : i32}
  shader.entry_point "main" @main <fragment> interface [@leaves, @uv, @shadow, @lightSpace, @color, @gl_FrontFacing]
  shader.func @main() attributes {id = 4 : i32} {
    %leaves = shader.address_of @leaves : <!shader.sampled_image<<f32, d2>>, handle>
    %uv = shader.address_of @uv : <vector<2xf32>, input>
    %0 = shader.constant 3 : ui32
    %1 = shader.spec_value @cutoff : f32
    %shadow = shader.address_of @shadow : <!shader.sampled_image<<f32, d2, flags = depth>>, handle>
    %lightSpace = shader.address_of @lightSpace : <vector<4xf32>, input>
    %gl_FrontFacing = shader.address_of @gl_FrontFacing : <i1, input>
    %2 = shader.constant 5.000000e-01 : f32
    %3 = shader.constant 1.000000e+00 : f32
    %color = shader.address_of @color : <vector<4xf32>, output>
    %leaf = shader.var "leaf" : <vector<4xf32>, function>
    %lit = shader.var "lit" : <f32, function>
    %4 = shader.var : <f32, function>
    %5 = shader.load %leaves : <!shader.sampled_image<<f32, d2>>, handle>
    %6 = shader.load %uv : <vector<2xf32>, input>
    %texel = shader.sample %5[%6] : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
    shader.store %leaf, %texel : <vector<4xf32>, function>
    %7 = shader.element %leaf[%0 : ui32] : <vector<4xf32>, function>
    %8 = shader.load %7 : <f32, function>
    %9 = shader.compare lt %8, %1 : f32
    shader.if %9 {
      shader.discard
    }
    %10 = shader.load %shadow : <!shader.sampled_image<<f32, d2, flags = depth>>, handle>
    %11 = shader.load %lightSpace : <vector<4xf32>, input>
    %12 = shader.extract %11[2] : vector<4xf32>
    %13 = shader.extract %11[3] : vector<4xf32>
    %14 = shader.insert %13, %11[2] : vector<4xf32>
    %15 = shader.swizzle %14 [0, 1] : vector<4xf32> -> vector<2xf32>
    %16 = shader.extract %14[2] : vector<4xf32>
    %17 = shader.construct %16 : (f32) -> vector<2xf32>
    %18 = shader.div %15, %17 : vector<2xf32>
    %19 = shader.div %12, %16 : f32
    %texel_0 = shader.sample %10[%18] reference(%19 : f32) : <<f32, d2, flags = depth>>, vector<2xf32> -> f32
    shader.store %lit, %texel_0 : <f32, function>
    %20 = shader.load %leaf : <vector<4xf32>, function>
    %21 = shader.swizzle %20 [0, 1, 2] : vector<4xf32> -> vector<3xf32>
    %22 = shader.load %gl_FrontFacing : <i1, input>
    shader.if %22 {
      %29 = shader.load %lit : <f32, function>
      shader.store %4, %29 : <f32, function>
      shader.yield
    } else {
      %29 = shader.load %lit : <f32, function>
      %30 = shader.mul %2, %29 : f32
      shader.store %4, %30 : <f32, function>
      shader.yield
    }
    %23 = shader.load %4 : <f32, function>
    %24 = shader.product %21, %23 : vector<3xf32>, f32 -> vector<3xf32>
    %25 = shader.extract %24[0] : vector<3xf32>
    %26 = shader.extract %24[1] : vector<3xf32>
    %27 = shader.extract %24[2] : vector<3xf32>
    %28 = shader.construct %25, %26, %27, %3 : (f32, f32, f32, f32) -> vector<4xf32>
    shader.store %color, %28 : <vector<4xf32>, output>
    shader.return
  }
}

