// RUN: shader-opt %s --split-input-file --verify-diagnostics --glsl-lower-operators | FileCheck %s

// CHECK: syntax.call "floatBitsToUint"
// CHECK: syntax.call "mix"(%arg2, %arg1, %arg0)
// CHECK: shader.select %arg3
module attributes {glsl.version = 450 : i32, shader.lowered} {
shader.func @choose(%each: vector<2xi1>, %a: vector<2xf32>, %b: vector<2xf32>, %all: i1) {
  %0 = shader.bitcast %a : vector<2xf32> to vector<2xui32>
  %1 = shader.select %each, %a, %b : vector<2xi1>, vector<2xf32>
  %2 = shader.select %all, %a, %b : i1, vector<2xf32>
  shader.return
}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <vertex>
}

// -----

// Nothing can wrap, so the sign does not matter.
// CHECK: shader.compare lt %arg0, %arg1 : si32
module attributes {glsl.version = 100 : i32, shader.lowered} {
shader.func @less(%a: ui32, %b: ui32) -> i1 {
  %0 = shader.compare lt %a, %b : ui32
  shader.return %0 : i1
}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <vertex>
}

// -----

module attributes {glsl.version = 100 : i32, shader.lowered} {
shader.func @less(%a: ui32, %b: ui32) -> i1 {
  %0 = shader.sub %a, %b : ui32
  // expected-error @+1 {{this needs integers of 32 bits}}
  %1 = shader.compare lt %0, %b : ui32
  shader.return %1 : i1
}
shader.func @main() {
  shader.return
}
shader.entry_point "main" @main <vertex>
}
