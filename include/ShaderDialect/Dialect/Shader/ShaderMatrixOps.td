//===- ShaderMatrixOps.td - Cooperative matrices --------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_SHADERMATRIXOPS_TD
#define SHADERDIALECT_DIALECT_SHADER_SHADERMATRIXOPS_TD

include "ShaderDialect/Dialect/Shader/ShaderStructureOps.td"

def Shader_MatrixLoadOp : Shader_Op<"matrix_load", [
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Reads a cooperative matrix, with the whole subgroup";
  let description = [{
    `layout` is a constant or a specialisation constant: 0 if the elements of a
    row lie side by side, and 1 if those of a column do. Each such run starts
    `stride` pointees after the last. The pointee is any scalar or vector, and
    need not be the element.

    ```mlir
    %a = shader.matrix_load %first stride %width : ui32 layout %zero : ui32
        : <f16, storage> -> <8 x 8 x f16, a>
    ```
  }];
  let arguments = (ins Shader_PointerType:$pointer, Shader_Index:$stride,
                       Shader_Index:$layout, UnitAttr:$is_volatile,
                       OptionalAttr<I32Attr>:$alignment);
  let results = (outs Shader_CooperativeMatrixType:$matrix);
  let assemblyFormat = [{
    $pointer `stride` $stride `:` type($stride) `layout` $layout `:` type($layout)
    attr-dict `:` type($pointer) `->` type($matrix)
  }];
  let hasVerifier = 1;
}

def Shader_MatrixStoreOp : Shader_Op<"matrix_store"> {
  let summary = "Writes a cooperative matrix as `shader.matrix_load` reads one";
  let description = [{
    ```mlir
    shader.matrix_store %first, %c stride %width : ui32 layout %zero : ui32
        : <f32, storage>, <8 x 8 x f32, accumulator>
    ```
  }];
  let arguments = (ins Arg<Shader_PointerType, "", [MemWrite]>:$pointer,
                       Shader_CooperativeMatrixType:$matrix,
                       Shader_Index:$stride, Shader_Index:$layout,
                       UnitAttr:$is_volatile, OptionalAttr<I32Attr>:$alignment);
  let assemblyFormat = [{
    $pointer `,` $matrix `stride` $stride `:` type($stride) `layout` $layout `:`
    type($layout) attr-dict `:` type($pointer) `,` type($matrix)
  }];
  let hasVerifier = 1;
}

def Shader_MatrixMulAddOp
    : Shader_Op<"matrix_mul_add", [MemoryEffects<[MemRead]>]> {
  let summary = "`a` times `b` plus `c`, with the whole subgroup";
  let description = [{
    The four may have different elements, if all are integers or none is. Only
    integers can be `saturating`.

    ```mlir
    %d = shader.matrix_mul_add %a, %b, %c : <8 x 16 x f16, a>, <16 x 8 x f16, b>,
        <8 x 8 x f32, accumulator> -> <8 x 8 x f32, accumulator>
    ```
  }];
  let arguments = (ins Shader_CooperativeMatrixType:$a,
                       Shader_CooperativeMatrixType:$b,
                       Shader_CooperativeMatrixType:$c, UnitAttr:$saturating);
  let results = (outs Shader_CooperativeMatrixType:$result);
  let assemblyFormat = [{
    operands attr-dict `:` type($a) `,` type($b) `,` type($c) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Shader_ElementwiseOp : Shader_Op<"elementwise", [Pure]> {
  let summary = "Applies the op of that name to each element of cooperative matrices";
  let description = [{
    The second operand of `mul` may be a scalar. An unsigned integer converts to
    no signed one.

    ```mlir
    %half = shader.elementwise convert %c
        : (!shader.cooperative_matrix<8 x 8 x f32, accumulator>)
        -> !shader.cooperative_matrix<8 x 8 x f16, accumulator>
    ```
  }];
  let arguments = (ins EnumProp<Shader_Elementwise>:$kind,
                       Variadic<AnyType>:$arguments);
  let results = (outs Shader_CooperativeMatrixType:$result);
  let assemblyFormat =
    "$kind $arguments attr-dict `:` functional-type($arguments, $result)";
  let hasVerifier = 1;
}

def Shader_MatrixLengthOp : Shader_Op<"matrix_length", [Pure]> {
  let summary = "How many elements of a cooperative matrix each invocation holds";
  let description = [{
    ```mlir
    %count = shader.matrix_length !shader.cooperative_matrix<8 x 8 x f16, a>
    ```
  }];
  let arguments = (ins TypeAttrOf<Shader_CooperativeMatrixType>:$matrix);
  let results = (outs UI32:$result);
  let assemblyFormat = "$matrix attr-dict";
}

#endif // SHADERDIALECT_DIALECT_SHADER_SHADERMATRIXOPS_TD
