// RUN: shader-opt %s --shader-simplify | FileCheck %s

!Pair = !shader.struct<"Pair" {"a" : f32, "b" : f32}>
!Matrix = !shader.matrix<2 x vector<2xf32>>

// CHECK-LABEL: @extract_of_construct
// CHECK-NEXT: %[[Y:.*]] = shader.extract %arg1[1]
// CHECK-NEXT: return %[[Y]]
shader.func @extract_of_construct(%x: f32, %yz: vector<2xf32>) -> f32 {
  %v = shader.construct %x, %yz : (f32, vector<2xf32>) -> vector<3xf32>
  %z = shader.extract %v[2] : vector<3xf32>
  shader.return %z : f32
}

// CHECK-LABEL: @components_become_a_swizzle
// CHECK-NEXT: %[[S:.*]] = shader.swizzle %arg0 [2, 0]
// CHECK-NEXT: return %[[S]]
shader.func @components_become_a_swizzle(%v: vector<3xf32>) -> vector<2xf32> {
  %z = shader.extract %v[2] : vector<3xf32>
  %x = shader.extract %v[0] : vector<3xf32>
  %r = shader.construct %z, %x : (f32, f32) -> vector<2xf32>
  shader.return %r : vector<2xf32>
}

// CHECK-LABEL: @casts_cancel
// CHECK-NEXT: return %arg0
shader.func @casts_cancel(%x: si32) -> si32 {
  %u = shader.bitcast %x : si32 to ui32
  %s = shader.bitcast %u : ui32 to si32
  shader.return %s : si32
}

// CHECK-LABEL: @part_is_loaded_before_the_store
// CHECK-NEXT: shader.member %arg0[1]
// CHECK-NEXT: shader.load {{.*}} : <f32, function>
// CHECK-NEXT: shader.store
shader.func @part_is_loaded_before_the_store(%p: !shader.ptr<!Pair, function>, %new: !Pair) -> f32 {
  %old = shader.load %p : <!Pair, function>
  shader.store %p, %new : <!Pair, function>
  %b = shader.extract %old[1] : !Pair
  shader.return %b : f32
}

// CHECK-LABEL: @transposed_factor
// CHECK-NEXT: shader.product %arg1, %arg0
shader.func @transposed_factor(%m: !Matrix, %v: vector<2xf32>) -> vector<2xf32> {
  %t = shader.intrinsic transpose(%m) : (!Matrix) -> !Matrix
  %r = shader.product %t, %v : !Matrix, vector<2xf32> -> vector<2xf32>
  shader.return %r : vector<2xf32>
}

// CHECK-LABEL: @negated_order_stays_because_of_nan
// CHECK-NEXT: shader.compare lt
// CHECK-NEXT: shader.not
shader.func @negated_order_stays_because_of_nan(%a: f32, %b: f32) -> i1 {
  %less = shader.compare lt %a, %b : f32
  %r = shader.not %less : i1
  shader.return %r : i1
}

// CHECK-LABEL: @unread_variable_goes_but_volatile_load_stays
// CHECK-NEXT: shader.load %arg0 {is_volatile}
// CHECK-NEXT: return
shader.func @unread_variable_goes_but_volatile_load_stays(%p: !shader.ptr<f32, storage>) {
  %v = shader.var : <f32, function>
  %x = shader.load %p {is_volatile} : <f32, storage>
  shader.store %v, %x : <f32, function>
  shader.return
}

// CHECK-LABEL: @reloads_become_one_swizzle
// CHECK-NEXT: %[[V:.*]] = shader.load
// CHECK-NEXT: shader.swizzle %[[V]] [2, 0]
shader.func @reloads_become_one_swizzle(%p: !shader.ptr<vector<3xf32>, function>) -> vector<2xf32> {
  %v = shader.load %p : <vector<3xf32>, function>
  %z = shader.extract %v[2] : vector<3xf32>
  %w = shader.load %p : <vector<3xf32>, function>
  %x = shader.extract %w[0] : vector<3xf32>
  %r = shader.construct %z, %x : (f32, f32) -> vector<2xf32>
  shader.return %r : vector<2xf32>
}

// CHECK-LABEL: @loads_around_a_store_stay_apart
// CHECK-NOT: shader.swizzle
// CHECK: shader.construct
shader.func @loads_around_a_store_stay_apart(%p: !shader.ptr<vector<3xf32>, function>, %new: vector<3xf32>) -> vector<2xf32> {
  %v = shader.load %p : <vector<3xf32>, function>
  %z = shader.extract %v[2] : vector<3xf32>
  shader.store %p, %new : <vector<3xf32>, function>
  %w = shader.load %p : <vector<3xf32>, function>
  %x = shader.extract %w[0] : vector<3xf32>
  %r = shader.construct %z, %x : (f32, f32) -> vector<2xf32>
  shader.return %r : vector<2xf32>
}
