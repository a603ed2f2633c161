// RUN: shader-opt %s --convert-spirv-to-shader | FileCheck %s

// CHECK:      shader.spec_constant @n : ui32 spec_id(1) = 4294967295 : ui32
// CHECK-NEXT: shader.spec_constant @both : vector<2xui32> {
// CHECK:      shader.interface input @id : vector<3xui32> io<builtin = global_invocation_id>
// CHECK:      shader.entry_point "main" @main <compute, workgroup_size = array<i32: 4, 2, 1>> interface [@id]
// CHECK:      shader.entry_point "{{.*}}" @[[OTHER:main_[0-9]+]] <vertex>
// CHECK-LABEL: shader.func @main(
// CHECK-DAG:    shader.constant {{.}}[1 : ui32, 2 : ui32], [3 : ui32, 4 : ui32]]
// CHECK-DAG:    %[[N:.*]] = shader.spec_value @n
// CHECK:        shader.add %[[N]], %[[N]]
// CHECK:        shader.loop {
// CHECK:          shader.compare lt {{.*}} : si32
// CHECK:          shader.break
// CHECK:          shader.if
// CHECK-NEXT:       shader.store
// CHECK:          } else {
// CHECK-NEXT:       shader.store
// CHECK:        shader.return
spirv.module Logical GLSL450 {
  spirv.SpecConstant @n spec_id(1) = -1 : i32
  spirv.SpecConstantComposite @both (@n, @n) : vector<2xi32>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @main() "None" {
    %table = spirv.Constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32> : !spirv.array<2 x !spirv.array<2 x i32>>
    %step = spirv.CompositeExtract %table[0 : i32, 1 : i32] : !spirv.array<2 x !spirv.array<2 x i32>>
    %n = spirv.mlir.referenceof @n : i32
    %end = spirv.SpecConstantOperation wraps "spirv.IAdd"(%n, %n) : (i32, i32) -> i32
    spirv.mlir.loop {
      spirv.Branch ^header(%n : i32)
    ^header(%i: i32):
      %more = spirv.SLessThan %i, %end : i32
      spirv.BranchConditional %more, ^body, ^merge
    ^body:
      %odd = spirv.IEqual %i, %step : i32
      %by = spirv.mlir.selection -> i32 {
        spirv.BranchConditional %odd, ^then, ^else
      ^then:
        spirv.Branch ^join(%step : i32)
      ^else:
        spirv.Branch ^join(%end : i32)
      ^join(%chosen: i32):
        spirv.mlir.merge %chosen : i32
      }
      %next = spirv.IAdd %i, %by : i32
      spirv.Branch ^header(%next : i32)
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 4, 2, 1
}

// A second module's symbols give way.
// CHECK: shader.func @[[OTHER]](
spirv.module Logical GLSL450 {
  spirv.func @main() "None" {
    spirv.Return
  }
  spirv.EntryPoint "Vertex" @main
}
