// RUN: shader-opt %s | shader-opt | FileCheck %s
// RUN: shader-opt %s --mlir-print-op-generic | shader-opt | FileCheck %s
// RUN: shader-opt %s --emit-bytecode | shader-opt | FileCheck %s

// CHECK: !Camera = !shader.struct<"Camera" block id(7) {"view" : !shader.matrix<4 x vector<3xf32>> offset(0) matrix_stride(16) readonly row_major, "weights" : !shader.array<? x f32, stride = 4> offset(64)}>
// CHECK: !Varyings = !shader.struct<"Varyings" {"uv" : vector<2xf32> io<location = 1, component = 2, flags = flat>}>
!Camera = !shader.struct<"Camera" block id(7) {
  "view" : !shader.matrix<4 x vector<3xf32>> offset(0) matrix_stride(16) readonly row_major,
  "weights" : !shader.array<? x f32, stride = 4> offset(64)}>
!Varyings = !shader.struct<"Varyings" {"uv" : vector<2xf32> io<location = 1, component = 2, flags = flat>}>

// CHECK: shader.spec_constant @width : ui32 spec_id(3) = 8 : ui32
shader.spec_constant @width : ui32 spec_id(3) = 8 : ui32
// CHECK:      shader.spec_constant @area : ui32 {
// CHECK-NEXT:   %[[W:.*]] = shader.spec_value @width : ui32
// CHECK-NEXT:   %[[A:.*]] = shader.mul %[[W]], %[[W]] : ui32
// CHECK-NEXT:   shader.yield %[[A]] : ui32
shader.spec_constant @area : ui32 {
  %width = shader.spec_value @width : ui32
  %area = shader.mul %width, %width : ui32
  shader.yield %area : ui32
}

// CHECK: shader.interface input @in : !Varyings
// CHECK: shader.interface output @color : vector<4xf32> io<location = 0, index = 1> qualifiers(relaxed)
// CHECK: shader.interface output @depth : f32 io<builtin = frag_depth> = 5.000000e-01 : f32
shader.interface input @in : !Varyings
shader.interface output @color : vector<4xf32> io<location = 0, index = 1> qualifiers(relaxed)
shader.interface output @depth : f32 io<builtin = frag_depth> = 0.5 : f32

// CHECK: shader.resource storage @camera : !Camera set(1) binding(2) qualifiers({{.*}}coherent{{.*}}) {debug_name = "", id = 9 : i32}
// CHECK: shader.resource handle @shadows : !shader.array<@width x !shader.sampled_image<<f32, cube, flags = {{.*}}arrayed|depth{{.*}}>>> binding(0)
// CHECK: shader.resource handle @counts : !shader.image<ui32, d2, flags = storage, format = r32ui> location(4)
// CHECK: shader.resource handle @previous : !shader.image<f32, subpass> attachment(1)
// CHECK: shader.resource handle @linear : !shader.sampler
// CHECK: shader.resource handle @scene : !shader.acceleration_structure
shader.resource storage @camera : !Camera set(1) binding(2) qualifiers(readonly|coherent) {debug_name = "", id = 9 : i32}
shader.resource handle @shadows : !shader.array<@width x !shader.sampled_image<<f32, cube, flags = arrayed|depth>>> binding(0)
shader.resource handle @counts : !shader.image<ui32, d2, flags = storage, format = r32ui> location(4)
shader.resource handle @previous : !shader.image<f32, subpass> attachment(1)
shader.resource handle @linear : !shader.sampler
shader.resource handle @scene : !shader.acceleration_structure

// CHECK: shader.global private @seed : ui32 = @width
// CHECK: shader.global private @query : !shader.ray_query
// CHECK: shader.global ray_payload @hit : f32 location(2)
shader.global private @seed : ui32 = @width
shader.global private @query : !shader.ray_query
shader.global ray_payload @hit : f32 location(2)

// CHECK: shader.entry_point "main" @main <fragment, modes = [depth_less]> interface [@depth]
// CHECK: shader.entry_point "fill" @main <compute, workgroup_size = array<i32: 8, 8>, float_controls = [4459, 16]>
shader.entry_point "main" @main <fragment, modes = [depth_less]> interface [@depth]
shader.entry_point "fill" @main <compute, workgroup_size = array<i32: 8, 8>, float_controls = [4459, 16]>

// CHECK-LABEL: shader.func @main() {
// CHECK-NEXT:    %seed = shader.address_of @seed : <ui32, private>
// CHECK-NEXT:    %[[N:.*]] = shader.call @next(%seed) : (!shader.ptr<ui32, private>) -> ui32
// CHECK-NEXT:    shader.return{{$}}
shader.func @main() {
  %0 = shader.address_of @seed : <ui32, private>
  %1 = shader.call @next(%0) : (!shader.ptr<ui32, private>) -> ui32
  shader.return
}

// CHECK-LABEL: shader.func @next(%{{.*}}: !shader.ptr<ui32, private> {shader.name = "state"}) -> ui32
// CHECK:         shader.return %{{.*}} : ui32
shader.func @next(%state: !shader.ptr<ui32, private> {shader.name = "state"}) -> ui32 {
  %0 = shader.load %state : <ui32, private>
  shader.return %0 : ui32
}
