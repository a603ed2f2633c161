// RUN: shader-opt %s | shader-opt | FileCheck %s

// CHECK-LABEL: @all
shader.func @all(%c: i1, %x: f32, %image: !shader.image<f32, d2>, %v: !shader.ptr<vector<4xf32>, function>) {
  // CHECK: syntax.let "t" = %arg1 : f32
  %t = syntax.let "t" = %x : f32
  // CHECK: syntax.word "component::y" : !syntax.named<"component">
  %w = syntax.word "component::y" : !syntax.named<"component">
  // CHECK: syntax.call method {{ *}}reads {{ *}}"get_width"(%arg2)
  %width = syntax.call method reads "get_width"(%image) : (!shader.image<f32, d2>) -> ui32
  // CHECK: syntax.components %arg3 [2, 0]
  %zx = syntax.components %v [2, 0] : <vector<4xf32>, function> -> <vector<2xf32>, function>
  // CHECK: syntax.conditional %arg0 -> f32
  %y = syntax.conditional %c -> f32 { shader.yield %x : f32 } else { shader.yield %t : f32 }
  %i = shader.var "i" = %x : <f32, function>
  // CHECK: syntax.for %i : !shader.ptr<f32, function> while {
  // CHECK: } step {
  // CHECK: } do {
  syntax.for %i : !shader.ptr<f32, function> while {
    shader.yield %c : i1
  } step {
    shader.store %i, %y : <f32, function>
    shader.yield
  } do {
    shader.if %c { shader.continue }
    shader.break
  }
  shader.return
}
