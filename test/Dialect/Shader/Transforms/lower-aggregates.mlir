// RUN: shader-opt %s --shader-lower-aggregates | FileCheck %s

// CHECK-LABEL: @chain_shares_a_copy
// CHECK: shader.var = %arg0
// CHECK-NOT: shader.var
// CHECK: return
shader.func @chain_shares_a_copy(%v: vector<3xf32>, %x: f32, %i: ui32) -> vector<3xf32> {
  %a = shader.insert %x, %v[0] : vector<3xf32>
  %b = shader.insert_dynamic %x, %a[%i : ui32] : vector<3xf32>
  shader.return %b : vector<3xf32>
}

// CHECK-LABEL: @version_in_use_is_kept
// CHECK-COUNT-2: shader.var =
shader.func @version_in_use_is_kept(%v: vector<3xf32>, %x: f32) -> vector<3xf32> {
  %a = shader.insert %x, %v[0] : vector<3xf32>
  %b = shader.insert %x, %a[1] : vector<3xf32>
  %sum = shader.add %a, %b : vector<3xf32>
  shader.return %sum : vector<3xf32>
}

// CHECK-LABEL: @long_array_is_copied_in_a_loop
// CHECK: shader.loop
// CHECK-NOT: shader.relayout
shader.func @long_array_is_copied_in_a_loop(%a: !shader.array<99 x f32, stride = 16>) -> !shader.array<99 x f32> {
  %b = shader.relayout %a : !shader.array<99 x f32, stride = 16> to !shader.array<99 x f32>
  shader.return %b : !shader.array<99 x f32>
}
