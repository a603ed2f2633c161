// RUN: shader-opt %s --sksl-name-shuffles | FileCheck %s

// CHECK-LABEL: @swap
// CHECK:      %[[SWAPPED:.*]] = shader.construct
// CHECK-NEXT: %[[NAMED:.*]] = syntax.let {{.*}}%[[SWAPPED]]
// CHECK-NEXT: shader.store %v, %[[NAMED]]
// CHECK-NOT:  syntax.let
shader.func @swap() {
  %v = shader.var "v" : <vector<2xf32>, function>
  %other = shader.var "other" : <vector<2xf32>, function>
  %0 = shader.load %v : <vector<2xf32>, function>
  %y = shader.extract %0[1] : vector<2xf32>
  %1 = shader.load %v : <vector<2xf32>, function>
  %x = shader.extract %1[0] : vector<2xf32>
  %2 = shader.construct %y, %x : (f32, f32) -> vector<2xf32>
  shader.store %v, %2 : <vector<2xf32>, function>

  %3 = shader.load %v : <vector<2xf32>, function>
  %4 = shader.swizzle %3 [1, 0] : vector<2xf32> -> vector<2xf32>
  shader.store %other, %4 : <vector<2xf32>, function>
  shader.return
}
