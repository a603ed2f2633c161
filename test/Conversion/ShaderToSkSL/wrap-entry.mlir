// RUN: shader-opt %s --sksl-wrap-entry | FileCheck %s --implicit-check-not=shader.interface

shader.interface input @coord : vector<4xf32> io<builtin = frag_coord>
shader.interface output @rg : vector<2xf32> io<location = 0>

// CHECK: shader.address_of @coord : <vector<4xf32>, private>
shader.func @main() {
  %coord = shader.address_of @coord : <vector<4xf32>, input>
  %rg = shader.address_of @rg : <vector<2xf32>, output>
  shader.return
}

// CHECK: shader.func @[[MAIN:.*]](%[[POSITION:.*]]: vector<2xf32> {{.*}} -> (vector<4xf32>
// CHECK: %[[ZERO:.*]] = shader.constant 0.0
// CHECK: %[[COORD:.*]] = shader.construct %[[POSITION]], %[[ZERO]], %[[ZERO]]
// CHECK: shader.store %coord, %[[COORD]]
// CHECK: shader.call @main()
// CHECK: %[[RG:.*]] = shader.load %rg
// CHECK: %[[B:.*]] = shader.constant 0.0
// CHECK: %[[A:.*]] = shader.constant 1.0
// CHECK: %[[COLOR:.*]] = shader.construct %[[RG]], %[[B]], %[[A]]
// CHECK: shader.return %[[COLOR]]
// CHECK: shader.global private @coord {{.*}}debug_name = "flutter_FragCoord"
// CHECK: shader.entry_point "main" @[[MAIN]]
shader.entry_point "main" @main <fragment>
