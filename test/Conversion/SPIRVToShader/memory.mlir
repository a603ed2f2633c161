// RUN: shader-opt %s --convert-spirv-to-shader | FileCheck %s

!Data = !spirv.struct<(si32 [0], !spirv.rtarray<vector<2xf32>, stride=8> [8]), BufferBlock>

// A pointer of unknown origin makes every buffer coherent.
// CHECK: shader.resource storage @data : {{.*}} set(0) binding(1) qualifiers(coherent)
// CHECK: shader.resource storage @shared : {{.*}} qualifiers(coherent)
spirv.GlobalVariable @data bind(0, 1) : !spirv.ptr<!Data, Uniform>
spirv.GlobalVariable @shared : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, StorageBuffer>

// CHECK-LABEL: @buffer_block(
// CHECK:         %[[ITEMS:.*]] = shader.member %data[1] : <{{.*}}, storage>
// CHECK-NEXT:    %[[ITEM:.*]] = shader.element %[[ITEMS]][%arg0 : ui32]
// CHECK-NEXT:    shader.load %[[ITEM]] {alignment = 8 : i32, is_volatile} : <vector<2xf32>, storage>
// CHECK-NEXT:    shader.array_length %data
// CHECK-NEXT:    %[[COUNT:.*]] = shader.member %data[0]
// CHECK-NEXT:    shader.atomic max %[[COUNT]](%arg0 : ui32) device : <si32, storage> -> ui32
// CHECK:         %[[ONE:.*]] = shader.constant 1 : si32
// CHECK-NEXT:    shader.atomic sub %[[COUNT]](%[[ONE]] : si32) workgroup semantics(acquire)
spirv.func @buffer_block(%i: ui32) "None" {
  %data = spirv_ext.address_of @data : !spirv.ptr<!Data, Uniform>
  %zero = spirv.Constant 0 : si32
  %one = spirv.Constant 1 : si32
  %0 = spirv.AccessChain %data[%one, %i] : !spirv.ptr<!Data, Uniform>, si32, ui32 -> !spirv.ptr<vector<2xf32>, Uniform>
  %1 = spirv_ext.instruction "OpLoad"(%0) [3, 8] : (!spirv.ptr<vector<2xf32>, Uniform>) -> vector<2xf32>
  %2 = spirv_ext.instruction "OpArrayLength"(%data) [1] : (!spirv.ptr<!Data, Uniform>) -> ui32
  %3 = spirv.AccessChain %data[%zero] : !spirv.ptr<!Data, Uniform>, si32 -> !spirv.ptr<si32, Uniform>
  %4 = spirv_ext.instruction "OpAtomicUMax"(%3, %i) [1, 0] : (!spirv.ptr<si32, Uniform>, ui32) -> si32
  %5 = spirv.AtomicIDecrement <Workgroup> <Acquire> %3 : !spirv.ptr<si32, Uniform>
  spirv.Return
}

// CHECK-LABEL: @memory_model(
// CHECK:         shader.load %{{.*}} : <f32, storage>
// CHECK-NOT:     is_volatile
// CHECK:         shader.load %arg0 : <f32, storage>
spirv.func @memory_model(%unknown: !spirv.ptr<f32, StorageBuffer>) "None" {
  %shared = spirv_ext.address_of @shared : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, StorageBuffer>
  %zero = spirv.Constant 0 : si32
  %0 = spirv.AccessChain %shared[%zero] : !spirv.ptr<!spirv.struct<(f32 [0]), Block>, StorageBuffer>, si32 -> !spirv.ptr<f32, StorageBuffer>
  %1 = spirv_ext.instruction "OpLoad"(%0) [48, 1] : (!spirv.ptr<f32, StorageBuffer>) -> f32
  %2 = spirv_ext.instruction "OpLoad"(%unknown) [48, 1] : (!spirv.ptr<f32, StorageBuffer>) -> f32
  spirv.Return
}

// CHECK-LABEL: @pointer_arithmetic(
// CHECK-NEXT:    %[[STEP:.*]] = shader.bitcast %arg1 : ui32 to si32
// CHECK-NEXT:    %[[NEXT:.*]] = shader.offset %arg0[%[[STEP]] : si32] stride 16
// CHECK-NEXT:    shader.distance %[[NEXT]], %arg0 stride 16
// CHECK-NEXT:    %[[X:.*]] = shader.load %arg0
// CHECK-NEXT:    shader.store %[[NEXT]], %[[X]]
// CHECK-NEXT:    shader.barrier workgroup memory device acquire_release|buffers
!Item = !spirv.ptr<f32, StorageBuffer>
spirv.func @pointer_arithmetic(%p: !Item, %n: ui32) "None" {
  %0 = spirv_ext.instruction "OpPtrAccessChain"(%p, %n) [16] : (!Item, ui32) -> !Item
  %1 = spirv_ext.instruction "OpPtrDiff"(%0, %p) [16] : (!Item, !Item) -> si32
  spirv_ext.instruction "OpCopyMemory"(%0, %p) : (!Item, !Item) -> ()
  spirv.ControlBarrier <Workgroup>, <Device>, <AcquireRelease|UniformMemory>
  spirv.Return
}

spirv.GlobalVariable @helper built_in("HelperInvocation") {volatile} : !spirv.ptr<i1, Input>

// CHECK-LABEL: @volatile_helper(
// CHECK:         %[[NOW:.*]] = shader.intrinsic is_helper()
// CHECK-NEXT:    shader.return %[[NOW]]
spirv.func @volatile_helper() -> i1 "None" {
  %helper = spirv_ext.address_of @helper : !spirv.ptr<i1, Input>
  %0 = spirv.Load "Input" %helper : i1
  spirv.ReturnValue %0 : i1
}
