// RUN: shader-opt %s --syntax-merge-component-stores | FileCheck %s

// CHECK-LABEL: @run_of_stores
// CHECK-NEXT: %[[ZX:.*]] = syntax.components %arg0 [2, 0]
// CHECK-NEXT: shader.store %[[ZX]], %arg1
// CHECK-NEXT: return
shader.func @run_of_stores(%p: !shader.ptr<vector<3xf32>, function>, %v: vector<2xf32>) {
  %two = shader.constant 2 : ui32
  %zero = shader.constant 0 : ui32
  %z = shader.element %p[%two : ui32] : <vector<3xf32>, function>
  %a = shader.extract %v[0] : vector<2xf32>
  shader.store %z, %a : <f32, function>
  %x = shader.element %p[%zero : ui32] : <vector<3xf32>, function>
  %b = shader.extract %v[1] : vector<2xf32>
  shader.store %x, %b : <f32, function>
  shader.return
}

// CHECK-LABEL: @unchanged_component
// CHECK-NEXT: syntax.components %arg0 [0, 1]
shader.func @unchanged_component(%p: !shader.ptr<vector<3xf32>, output>, %v: vector<2xf32>) {
  %old = shader.load %p : <vector<3xf32>, output>
  %z = shader.extract %old[2] : vector<3xf32>
  %new = shader.construct %v, %z : (vector<2xf32>, f32) -> vector<3xf32>
  shader.store %p, %new : <vector<3xf32>, output>
  shader.return
}

// CHECK-LABEL: @shared_memory_is_left_alone
// CHECK-NOT: syntax.components
shader.func @shared_memory_is_left_alone(%p: !shader.ptr<vector<3xf32>, workgroup>, %v: vector<2xf32>) {
  %old = shader.load %p : <vector<3xf32>, workgroup>
  %z = shader.extract %old[2] : vector<3xf32>
  %new = shader.construct %v, %z : (vector<2xf32>, f32) -> vector<3xf32>
  shader.store %p, %new : <vector<3xf32>, workgroup>
  shader.return
}
