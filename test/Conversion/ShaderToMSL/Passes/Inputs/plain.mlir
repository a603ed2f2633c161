// A shader that needs nothing of most passes.
module attributes {msl.version = 20300 : i32, shader.lowered} {
  shader.interface output @color : vector<4xf32> io<location = 0>
  shader.entry_point "main0" @main0 <fragment>
  shader.func @main0() attributes {debug_name = "main0"} {
    %0 = shader.constant dense<1.0> : vector<4xf32>
    %1 = shader.intrinsic sin(%0) : (vector<4xf32>) -> vector<4xf32>
    %color = shader.address_of @color : <vector<4xf32>, output>
    shader.store %color, %1 : <vector<4xf32>, output>
    shader.return
  }
}
