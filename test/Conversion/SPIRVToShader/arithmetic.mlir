// RUN: shader-opt %s --convert-spirv-to-shader | FileCheck %s

// CHECK-LABEL: @opcode_decides_sign(
// CHECK-SAME:    %[[U:.*]]: ui32, %[[S:.*]]: si32)
// CHECK-NEXT:    %[[A:.*]] = shader.bitcast %[[U]] : ui32 to si32
// CHECK-NEXT:    %[[Q:.*]] = shader.div %[[A]], %[[S]] : si32
// CHECK-NEXT:    %[[R:.*]] = shader.bitcast %[[Q]] : si32 to ui32
// CHECK-NEXT:    %[[B:.*]] = shader.bitcast %[[S]] : si32 to ui32
// CHECK-NEXT:    shader.shr %[[B]], %[[S]] : ui32, si32
// CHECK:         shader.compare lt %[[R]], %{{.*}} : ui32
// CHECK:         shader.intrinsic find_msb(%{{.*}}) : (si32) -> si32
spirv.func @opcode_decides_sign(%u: ui32, %s: si32) "None" {
  %0 = spirv_ext.instruction "OpSDiv"(%u, %s) : (ui32, si32) -> ui32
  %1 = spirv.ShiftRightLogical %s, %s : si32, si32
  %2 = spirv_ext.instruction "OpULessThan"(%0, %s) : (ui32, si32) -> i1
  %3 = spirv_ext.instruction "GL.FindSMsb"(%u) : (ui32) -> ui32
  spirv.Return
}

// CHECK-LABEL: @constant_takes_the_other_sign(
// CHECK:         %[[C:.*]] = shader.constant 4294967295 : ui32
// CHECK-NEXT:    shader.compare eq %[[C]], %arg0 : ui32
spirv.func @constant_takes_the_other_sign(%u: ui32) "None" {
  %c = spirv.Constant -1 : si32
  %0 = spirv_ext.instruction "OpIEqual"(%c, %u) : (si32, ui32) -> i1
  spirv.Return
}

// CHECK-LABEL: @nan_is_exact(
// CHECK-NEXT:    shader.compare ne %arg0, %arg1
// CHECK-NEXT:    %[[LT:.*]] = shader.compare lt %arg0, %arg1
// CHECK-NEXT:    %[[GT:.*]] = shader.compare gt %arg0, %arg1
// CHECK-NEXT:    shader.or %[[LT]], %[[GT]]
// CHECK-NEXT:    %[[GE:.*]] = shader.compare ge %arg0, %arg1
// CHECK-NEXT:    shader.not %[[GE]]
spirv.func @nan_is_exact(%a: f32, %b: f32) "None" {
  %0 = spirv.FUnordNotEqual %a, %b : f32
  %1 = spirv.FOrdNotEqual %a, %b : f32
  %2 = spirv.FUnordLessThan %a, %b : f32
  spirv.Return
}

// CHECK-LABEL: @conversions(
// CHECK-NEXT:    %[[S:.*]] = shader.bitcast %arg0 : ui16 to si16
// CHECK-NEXT:    shader.convert %[[S]] : si16 to ui32
// CHECK-NEXT:    %[[U:.*]] = shader.convert %arg1 : f32 to ui32
// CHECK-NEXT:    shader.bitcast %[[U]] : ui32 to si32
// CHECK-NEXT:    %[[W:.*]] = shader.convert %arg0 : ui16 to ui64
// CHECK-NEXT:    shader.bitcast %[[W]] : ui64 to !shader.ptr<f32, physical>
// CHECK-NEXT:    %[[N:.*]] = shader.intrinsic bit_count(%arg0) : (ui16) -> ui16
// CHECK-NEXT:    shader.convert %[[N]] : ui16 to si32
spirv.func @conversions(%u: ui16, %x: f32) "None" {
  %0 = spirv.SConvert %u : ui16 to ui32
  %1 = spirv.ConvertFToU %x : f32 to si32
  %2 = spirv_ext.instruction "OpConvertUToPtr"(%u) : (ui16) -> !spirv.ptr<f32, PhysicalStorageBuffer>
  %3 = spirv_ext.instruction "OpBitCount"(%u) : (ui16) -> si32
  spirv.Return
}

// CHECK-LABEL: @two_results(
// CHECK-NEXT:    %[[C:.*]]:2 = shader.intrinsic add_carry(%arg0, %arg0)
// CHECK-NEXT:    shader.construct %[[C]]#0, %[[C]]#1
// CHECK-NEXT:    %[[F:.*]]:2 = shader.intrinsic frexp(%arg1) : (f32) -> (f32, si32)
// CHECK-NEXT:    shader.store %arg2, %[[F]]#1
// CHECK-NEXT:    shader.return %[[F]]#0
spirv.func @two_results(%u: ui32, %x: f32, %p: !spirv.ptr<si32, Function>) -> f32 "None" {
  %0 = spirv.IAddCarry %u, %u : !spirv.struct<(ui32, ui32)>
  %1 = spirv_ext.instruction "GL.Frexp"(%x, %p) : (f32, !spirv.ptr<si32, Function>) -> f32
  spirv.ReturnValue %1 : f32
}

// CHECK-LABEL: @packed_dot(
// CHECK-COUNT-4: bit_field_extract({{.*}}) : (si32, ui32, ui32) -> si32
// CHECK-COUNT-4: bit_field_extract({{.*}}) : (ui32, ui32, ui32) -> ui32
// CHECK-COUNT-4: shader.mul {{.*}} : si32
spirv.func @packed_dot(%u: ui32) "None" {
  %0 = spirv_ext.instruction "OpSUDot"(%u, %u) [0] : (ui32, ui32) -> si32
  spirv.Return
}

// CHECK-LABEL: @decorations(
// CHECK-NEXT:    shader.mul %arg0, %arg0 {shader.precise, shader.relaxed} : f32
// CHECK-NEXT:    shader.neg %arg0 {shader.nonuniform} : f32
spirv.func @decorations(%x: f32) "None" {
  %0 = spirv.FMul %x, %x {no_contraction, relaxed_precision} : f32
  %1 = spirv.FNegate %x {non_uniform} : f32
  spirv.Return
}

// CHECK-LABEL: @subgroups(
// CHECK:         %[[U:.*]] = shader.bitcast %arg0 : si32 to ui32
// CHECK-NEXT:    shader.subgroup_reduce min clustered %[[U]] {cluster_size = 4 : i32}
// CHECK:         shader.intrinsic subgroup_ballot_exclusive_bit_count(%arg1)
spirv.func @subgroups(%s: si32, %mask: vector<4xui32>) "None" {
  %four = spirv.Constant 4 : ui32
  %0 = spirv_ext.instruction "OpGroupNonUniformUMin"(%s, %four) [3, 3] : (si32, ui32) -> si32
  %1 = spirv_ext.instruction "OpGroupNonUniformBallotBitCount"(%mask) [3, 2] : (vector<4xui32>) -> ui32
  spirv.Return
}

// CHECK-LABEL: @shuffles(
// CHECK-NEXT:    shader.swizzle %arg1 [2, 0] : vector<3xf32> -> vector<2xf32>
// CHECK-NEXT:    %[[XY:.*]] = shader.swizzle %arg0 [0, 1]
// CHECK-NEXT:    %[[Z:.*]] = shader.extract %arg1[2]
// CHECK-NEXT:    shader.construct %[[XY]], %[[Z]]
// CHECK-NEXT:    shader.return %arg0
spirv.func @shuffles(%a: vector<3xf32>, %b: vector<3xf32>) -> vector<3xf32> "None" {
  %0 = spirv.VectorShuffle [5 : i32, 3 : i32] %a, %b : vector<3xf32>, vector<3xf32> -> vector<2xf32>
  %1 = spirv.VectorShuffle [0 : i32, 1 : i32, 5 : i32] %a, %b : vector<3xf32>, vector<3xf32> -> vector<3xf32>
  %2 = spirv.VectorShuffle [0xffffffff : i32, 1 : i32, 2 : i32] %a, %b : vector<3xf32>, vector<3xf32> -> vector<3xf32>
  spirv.ReturnValue %2 : vector<3xf32>
}

// CHECK-LABEL: @deep_insert(
// CHECK-NEXT:    %[[COLUMN:.*]] = shader.extract %arg0[1]
// CHECK-NEXT:    %[[NEW:.*]] = shader.insert %arg1, %[[COLUMN]][2]
// CHECK-NEXT:    shader.insert %[[NEW]], %arg0[1]
spirv.func @deep_insert(%m: !spirv.matrix<2 x vector<3xf32>>, %x: f32) "None" {
  %0 = spirv.CompositeInsert %x, %m[1 : i32, 2 : i32] : f32 into !spirv.matrix<2 x vector<3xf32>>
  spirv.Return
}
