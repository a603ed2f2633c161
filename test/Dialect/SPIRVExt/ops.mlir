// RUN: shader-opt %s | shader-opt | FileCheck %s
// RUN: shader-opt %s --mlir-print-op-generic | shader-opt | FileCheck %s

// CHECK: spirv_ext.spec_constant @width : ui32 = 8 : ui32 attributes {spec_id = 0 : i32}
spirv_ext.spec_constant @width : ui32 = 8 : ui32 attributes {spec_id = 0 : i32}
// CHECK:      spirv_ext.spec_constant @area : ui32 {
// CHECK-NEXT:   %[[W:.*]] = spirv_ext.spec_value @width : ui32
// CHECK-NEXT:   %[[A:.*]] = spirv_ext.instruction "OpIMul"(%[[W]], %[[W]]) : (ui32, ui32) -> ui32
// CHECK-NEXT:   spirv_ext.yield %[[A]] : ui32
spirv_ext.spec_constant @area : ui32 {
  %width = spirv_ext.spec_value @width : ui32
  %area = spirv_ext.instruction "OpIMul"(%width, %width) : (ui32, ui32) -> ui32
  spirv_ext.yield %area : ui32
}

// CHECK: UserTypeGOOGLE=#spirv_ext.struct<"Range", 7, ["from", "to"]>
!Range = !spirv.struct<(f32, f32), UserTypeGOOGLE=#spirv_ext.struct<"Range", 7, ["from", "to"]>>
spirv.GlobalVariable @range : !spirv.ptr<!Range, Private>

// CHECK: spirv_ext.entry_point "GLCompute" "main" @main [@range] {workgroup_size = @width}
spirv_ext.entry_point "GLCompute" "main" @main [@range] {workgroup_size = @width}

spirv.func @main(%k: si64, %x: f32) "None" {
  // CHECK: spirv_ext.address_of @range
  %0 = spirv_ext.address_of @range : !spirv.ptr<!Range, Private>
  // CHECK: spirv_ext.constant [1.000000e+00 : f32, 2.000000e+00 : f32] -> !spirv.array<2 x f32>
  %1 = spirv_ext.constant [1.0 : f32, 2.0 : f32] -> !spirv.array<2 x f32>
  // CHECK: spirv_ext.instruction "OpMemoryBarrier"() [1, 72] : () -> ()
  spirv_ext.instruction "OpMemoryBarrier"() [1, 72] : () -> ()
  // CHECK: spirv_ext.instruction "DebugPrintf"(%arg1) {text = "%f"}
  spirv_ext.instruction "DebugPrintf"(%x) {text = "%f"} : (f32) -> ()
  // CHECK:      spirv_ext.merge 3{{$}}
  // CHECK-NEXT: spirv_ext.switch %arg0 : si64 [-1] [^bb1, ^bb2] (%arg1 : f32)
  spirv_ext.merge 3
  spirv_ext.switch %k : si64 [-1] [^loop, ^end](%x : f32)
^loop:
  // CHECK:      spirv_ext.label 4
  // CHECK-NEXT: spirv_ext.merge 5 continue 4
  spirv_ext.label 4
  spirv_ext.merge 5 continue 4
  spirv.Branch ^loop
^end(%y: f32):
  // CHECK: spirv_ext.unreachable
  spirv_ext.unreachable
}
