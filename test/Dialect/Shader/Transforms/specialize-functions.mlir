// RUN: shader-opt %s --shader-specialize-functions | FileCheck %s

!Image = !shader.sampled_image<<f32, d2>>
shader.resource handle @first : !Image
shader.resource handle @others : !shader.array<2 x !Image>

// CHECK: shader.func @[[FIRST:.*]](%{{.*}}: vector<2xf32>) ->
// CHECK-NEXT: shader.address_of @first
// CHECK: shader.func @[[OTHER:.*]](%{{.*}}: vector<2xf32>, %[[INDEX:.*]]: si32) ->
// CHECK-NEXT: shader.address_of @others
// CHECK-NEXT: shader.element %others[%[[INDEX]] : si32]
// CHECK-NOT: shader.func @read(
shader.func @read(%image: !shader.ptr<!Image, handle>, %uv: vector<2xf32>) -> vector<4xf32> {
  %0 = shader.load %image : <!Image, handle>
  %1 = shader.sample %0[%uv] : <<f32, d2>>, vector<2xf32> -> vector<4xf32>
  shader.return %1 : vector<4xf32>
}

// CHECK: shader.func @move(%{{.*}}: !shader.ptr<si32, function> {shader.read_only}, %{{.*}}: !shader.ptr<si32, function>)
shader.func @move(%from: !shader.ptr<si32, function>, %to: !shader.ptr<si32, function>) {
  %0 = shader.load %from : <si32, function>
  shader.store %to, %0 : <si32, function>
  shader.return
}

// CHECK-LABEL: shader.func @main
// CHECK-COUNT-2: shader.call @[[FIRST]](
// CHECK: shader.call @[[OTHER]](
shader.func @main() {
  %uv = shader.constant dense<0.5> : vector<2xf32>
  %a = shader.var : <si32, function>
  %b = shader.var : <si32, function>
  shader.call @move(%a, %b) : (!shader.ptr<si32, function>, !shader.ptr<si32, function>) -> ()
  %n = shader.load %b : <si32, function>
  %first = shader.address_of @first : <!Image, handle>
  %others = shader.address_of @others : <!shader.array<2 x !Image>, handle>
  %other = shader.element %others[%n : si32] : <!shader.array<2 x !Image>, handle>
  %0 = shader.call @read(%first, %uv) : (!shader.ptr<!Image, handle>, vector<2xf32>) -> vector<4xf32>
  %1 = shader.call @read(%first, %uv) : (!shader.ptr<!Image, handle>, vector<2xf32>) -> vector<4xf32>
  %2 = shader.call @read(%other, %uv) : (!shader.ptr<!Image, handle>, vector<2xf32>) -> vector<4xf32>
  shader.return
}
shader.entry_point "main" @main <fragment>
