// RUN: shader-opt %s --flutter-adapt-interface --split-input-file | FileCheck %s --implicit-check-not=@unused

// CHECK: shader.global private @tint : vector<2xf32>
// CHECK: shader.address_of @_fragCoord
// CHECK: %[[TINT:.*]] = shader.load %tint
// CHECK: %[[WIDE:.*]] = shader.construct %[[TINT]]
// CHECK: shader.store %color, %[[WIDE]]
// CHECK: shader.interface input @_fragCoord : vector<2xf32> io<location = 0>
// CHECK: shader.interface output @color : vector<4xf32> io<location = 0>
// CHECK: shader.entry_point "main" @main <fragment>{{$}}
shader.interface input @uv : vector<2xf32> io<location = 0>
shader.interface input @unused : f32 io<location = 1>
shader.interface output @tint : vector<2xf32> io<location = 2>
shader.func @main() {
  %uv = shader.address_of @uv : <vector<2xf32>, input>
  %tint = shader.address_of @tint : <vector<2xf32>, output>
  %0 = shader.load %uv : <vector<2xf32>, input>
  shader.store %tint, %0 : <vector<2xf32>, output>
  shader.return
}
shader.entry_point "main" @main <fragment, modes = [origin_lower_left]>

// -----

// With no output, the colour is transparent black.
// CHECK: %[[ZERO:.*]] = shader.constant dense<0.0{{.*}}> : vector<4xf32>
// CHECK: shader.store %color, %[[ZERO]]
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <fragment>
