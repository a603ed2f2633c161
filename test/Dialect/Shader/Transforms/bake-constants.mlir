// RUN: shader-opt %s --shader-bake-constants | FileCheck %s --implicit-check-not=spec_

shader.spec_constant @width : ui32 spec_id(0) = 3 : ui32
shader.spec_constant @area : ui32 {
  %width = shader.spec_value @width : ui32
  %area = shader.mul %width, %width : ui32
  shader.yield %area : ui32
}
shader.spec_constant @gain : f32 spec_id(1) = 1.5 : f32
shader.spec_constant @gains : vector<2xf32> {
  %gain = shader.spec_value @gain : f32
  %gains = shader.construct %gain, %gain : (f32, f32) -> vector<2xf32>
  shader.yield %gains : vector<2xf32>
}
// CHECK: shader.global private @cells : !shader.array<9 x f32>
shader.global private @cells : !shader.array<@area x f32>
// CHECK: shader.global private @level : vector<2xf32>{{$}}
shader.global private @level : vector<2xf32> = @gains

// CHECK-LABEL: shader.func @main
// CHECK: %[[GAIN:.*]] = shader.constant 1.5
// CHECK: %[[GAINS:.*]] = shader.construct %[[GAIN]], %[[GAIN]]
// CHECK: shader.store %level, %[[GAINS]]
// CHECK: %[[AREA:.*]] = shader.constant 9 : ui32
// CHECK: shader.var "n" = %[[AREA]]
shader.func @main() {
  %area = shader.spec_value @area : ui32
  %n = shader.var "n" = %area : <ui32, function>
  shader.return
}
shader.entry_point "main" @main <fragment>
