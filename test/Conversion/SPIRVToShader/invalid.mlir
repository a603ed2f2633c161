// RUN: shader-opt %s --convert-spirv-to-shader --split-input-file --verify-diagnostics

spirv.func @f() "None" {
  // expected-error @below {{OpReadClockKHR of SPV_KHR_shader_clock is not supported}}
  %0 = spirv_ext.instruction "OpReadClockKHR"() [3] : () -> ui64
  spirv.Return
}

// -----

spirv.func @f(%x: f32) "None" {
  // expected-error @below {{'spirv.CL.erf' is not supported}}
  %0 = spirv.CL.erf %x : f32
  spirv.Return
}

// -----

spirv.func @f(%i: si32) "None" {
  // expected-error @below {{OpFAdd: does not apply to 'si32'}}
  %0 = spirv_ext.instruction "OpFAdd"(%i, %i) : (si32, si32) -> si32
  spirv.Return
}

// -----

spirv.func @f(%x: f32) "None" {
  // expected-error @below {{OpLoad: operand 0 cannot be 'f32'}}
  %0 = spirv_ext.instruction "OpLoad"(%x) : (f32) -> f32
  spirv.Return
}

// -----

spirv.func @f(%x: f32) "None" {
  // expected-error @below {{OpCopyObject: expected the result type 'f32', found 'f16'}}
  %0 = spirv_ext.instruction "OpCopyObject"(%x) : (f32) -> f16
  spirv.Return
}

// -----

spirv.func @f(%v: vector<2xf32>) "None" {
  // expected-error @below {{'vector<2xf32>' has no part 2}}
  %0 = spirv_ext.instruction "OpCompositeExtract"(%v) [2] : (vector<2xf32>) -> f32
  spirv.Return
}

// -----

!S = !spirv.ptr<!spirv.struct<(f32)>, Function>
spirv.func @f(%p: !S, %i: si32) "None" {
  // expected-error @below {{expected a constant below 1 to choose a member}}
  %0 = spirv_ext.instruction "OpAccessChain"(%p, %i) : (!S, si32) -> !spirv.ptr<f32, Function>
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{is supported for the Subgroup scope only}}
  %0 = spirv.GroupNonUniformElect <Workgroup> : i1
  spirv.Return
}

// -----

spirv.func @f() "None" {
  // expected-error @below {{9 is not a scope}}
  spirv_ext.instruction "OpMemoryBarrier"() [9, 0] : () -> ()
  spirv.Return
}

// -----

!Image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @f(%m: !Image, %c: vector<2xsi32>, %x: f32) "None" {
  // expected-error @below {{the image operand Bias is not supported}}
  %0 = spirv_ext.instruction "OpImageFetch"(%m, %c, %x) [1] : (!Image, vector<2xsi32>, f32) -> vector<4xf32>
  spirv.Return
}

// -----

!Image = !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>
spirv.func @f(%m: !Image, %i: si32) "None" {
  // expected-error @below {{expected a coordinate of 2 components}}
  %0 = spirv_ext.instruction "OpImageFetch"(%m, %i) : (!Image, si32) -> vector<4xf32>
  spirv.Return
}

// -----

// expected-error @below {{a cooperative matrix is supported for the Subgroup scope only}}
spirv.GlobalVariable @v : !spirv.ptr<!spirv.coopmatrix<8x8xf32, Workgroup, MatrixA>, Private>

// -----

// expected-error @below {{the storage class AtomicCounter is not supported}}
spirv.GlobalVariable @v : !spirv.ptr<ui32, AtomicCounter>

// -----

// expected-error @below {{the recursive type}}
spirv.GlobalVariable @v : !spirv.ptr<!spirv.struct<List, (!spirv.ptr<!spirv.struct<List>, PhysicalStorageBuffer>)>, Private>

// -----

// expected-error @below {{the builtin 9999 is not supported}}
spirv.GlobalVariable @v built_in("9999") : !spirv.ptr<ui32, Input>

// -----

spirv.func @f() "None" {
  spirv.Return
}
spirv.EntryPoint "Vertex" @f
// expected-error @below {{the execution mode Xfb is not supported}}
spirv.ExecutionMode @f "Xfb"

// -----

spirv.func @f(%c: i1) "None" {
  spirv.BranchConditional %c, ^a, ^b
^a:
  spirv.Branch ^end
^b:
  // expected-error @below {{two paths meet at a block that merges neither}}
  spirv.Branch ^end
^end:
  spirv.Return
}

// -----

spirv.func @f(%c: i1) "None" {
  spirv_ext.merge 1
  spirv.BranchConditional %c, ^outer, ^end
^outer:
  spirv_ext.merge 2
  spirv.BranchConditional %c, ^inner, ^join
^inner:
  // expected-error @below {{a branch bypasses the merge block of a construct}}
  spirv.Branch ^end
^join:
  spirv_ext.label 2
  spirv.Branch ^end
^end:
  spirv_ext.label 1
  spirv.Return
}

// -----

spirv.func @f(%k: si32) "None" {
  spirv_ext.merge 1
  // expected-error @below {{two cases fall through to the same one}}
  spirv.Switch %k : si32, [default: ^a, 1: ^b, 2: ^c]
^a:
  spirv.Branch ^c
^b:
  spirv.Branch ^c
^c:
  spirv.Return
}

// -----

spirv.func @f(%k: si32) "None" {
  spirv_ext.merge 1
  // expected-error @below {{cases fall through in a circle}}
  spirv.Switch %k : si32, [default: ^a, 1: ^b]
^a:
  spirv.Branch ^b
^b:
  spirv.Branch ^a
}

// -----

spirv.func @f(%k: si32) "None" {
  spirv_ext.merge 1
  // expected-error @below {{a switch lists 1 twice}}
  spirv.Switch %k : si32, [default: ^end, 1: ^end, 1: ^kill]
^kill:
  spirv.Kill
^end:
  spirv_ext.label 1
  spirv.Return
}

// -----

// expected-error @below {{'spirv_ext.instruction' is not supported outside a function}}
%0 = spirv_ext.instruction "OpCopyObject"(%0) : (f32) -> f32
%1 = spirv.FAdd %0, %0 : f32

// -----

// expected-error @below {{'spirv.Constant' is not supported outside a function}}
%0 = spirv.Constant 1 : i32

// -----

spirv.func @f() -> i32 "None" {
  // expected-error @below {{must merge a value of the type of each result}}
  %0 = spirv.mlir.selection -> i32 {
    spirv.Branch ^end
  ^end:
    spirv.mlir.merge
  }
  spirv.ReturnValue %0 : i32
}

// -----

spirv.func @f() -> i32 "None" {
  // expected-error @below {{must merge a value of the type of each result}}
  %0 = spirv.mlir.loop -> i32 {}
  spirv.ReturnValue %0 : i32
}

// -----

spirv.func @f() -> i32 "None" {
  // expected-error @below {{cannot have arguments in its first block}}
  %0 = spirv.mlir.selection -> i32 {
  ^header(%x: i32):
    spirv.Branch ^end
  ^end:
    spirv.mlir.merge %x : i32
  }
  spirv.ReturnValue %0 : i32
}

// -----

spirv.func @f(%c: i1) "None" {
  shader.if %c {
    // expected-error @below {{is not supported within 'shader.if'}}
    spirv.mlir.selection {}
    shader.yield
  }
  spirv.Return
}
