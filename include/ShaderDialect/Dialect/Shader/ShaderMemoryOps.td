//===- ShaderMemoryOps.td - Pointers, memory and synchronisation ----------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_SHADERMEMORYOPS_TD
#define SHADERDIALECT_DIALECT_SHADER_SHADERMEMORYOPS_TD

include "ShaderDialect/Dialect/Shader/ShaderStructureOps.td"

class Shader_PointsTo<string pointer, string value>
    : TypesMatchWith<value # " has the type that " # pointer # " points to",
                     pointer, value,
                     "::llvm::cast<PointerType>($_self).getPointee()">;

def Shader_VarOp : Shader_Op<"var", [
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmResultNames"]>]> {
  let summary = "A variable that lives until its region ends";
  let description = [{
    Without an initialiser its value is undefined each time the op runs.

    ```mlir
    %sum = shader.var "sum" = %zero : <f32, function>
    ```
  }];
  let arguments = (ins OptionalAttr<StrAttr>:$name, Optional<AnyType>:$init);
  let results = (outs Res<Shader_PointerType, "", [MemAlloc]>:$result);
  let assemblyFormat = [{
    ($name^)? (`=` $init^)? attr-dict `:` type($result)
    `` custom<InitType>(ref($init), ref(type($result)), type($init))
  }];
  let skipDefaultBuilders = 1;
  let builders = [
    OpBuilder<(ins "Type":$valueType, CArg<"StringAttr", "{}">:$name,
                   CArg<"Value", "{}">:$init,
                   CArg<"Space", "Space::Function">:$space)>];
  let hasVerifier = 1;
}

def Shader_ViewOp : Shader_Op<"view", [Pure, Shader_PointsTo<"result", "value">]> {
  let summary = "A read-only pointer to a value";
  let description = [{
    It lets code written for an input variable read a parameter in place.

    ```mlir
    %uv = shader.view %parameter : <vector<2xf32>, input>
    ```
  }];
  let arguments = (ins AnyType:$value);
  let results = (outs Shader_PointerType:$result);
  let assemblyFormat = "$value attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def Shader_LoadOp : Shader_Op<"load", [Shader_PointsTo<"pointer", "result">,
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Reads memory";
  let description = [{
    ```mlir
    %x = shader.load %pointer : <f32, uniform>
    ```
  }];
  let arguments = (ins Shader_PointerType:$pointer, UnitAttr:$is_volatile,
                       OptionalAttr<I32Attr>:$alignment);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$pointer attr-dict `:` type($pointer)";
  let builders = [
    OpBuilder<(ins "Value":$pointer), [{
      $_state.addOperands(pointer);
      $_state.addTypes(getPointee(pointer));
    }]>];
}

def Shader_StoreOp : Shader_Op<"store", [Shader_PointsTo<"pointer", "value">]> {
  let summary = "Writes memory, and none of the padding in it";
  let description = [{
    ```mlir
    shader.store %pointer, %x : <f32, storage>
    ```
  }];
  let arguments = (ins Arg<Shader_PointerType, "", [MemWrite]>:$pointer,
                       AnyType:$value, UnitAttr:$is_volatile,
                       OptionalAttr<I32Attr>:$alignment);
  let assemblyFormat = "$pointer `,` $value attr-dict `:` type($pointer)";
  let builders = [
    OpBuilder<(ins "Value":$pointer, "Value":$value), [{
      $_state.addOperands({pointer, value});
    }]>];
  let hasVerifier = 1;
}

class Shader_AccessOp<string mnemonic> : Shader_Op<mnemonic, [Pure]> {
  let results = (outs Shader_PointerType:$result);
  let hasVerifier = 1;
}

def Shader_MemberOp : Shader_AccessOp<"member"> {
  let summary = "A pointer to a member of a struct";
  let description = [{
    ```mlir
    %exposure = shader.member %camera[1] : <!Camera, uniform>
    ```
  }];
  let arguments = (ins Shader_PointerType:$base, Shader_IndexProp:$index);
  let assemblyFormat = [{
    $base `[` $index `]` attr-dict `:` type($base)
    `` custom<MemberType>(ref(type($base)), ref($index), type($result))
  }];
  let builders = [OpBuilder<(ins "Value":$base, "uint32_t":$index)>];
  let extraClassDeclaration = [{
    const StructMember &getMember() {
      return cast<StructType>(getPointee(getBase())).getMember(getIndex());
    }
  }];
}

def Shader_ElementOp : Shader_AccessOp<"element"> {
  let summary = "A pointer to an array element, matrix column or vector component";
  let description = [{
    ```mlir
    %x = shader.element %values[%i : ui32] : <!shader.array<8 x f32>, private>
    ```
  }];
  let arguments = (ins Shader_PointerType:$base, Shader_Index:$index);
  let assemblyFormat = [{
    $base `[` $index `:` type($index) `]` attr-dict `:` type($base)
    `` custom<ElementType>(ref(type($base)), type($result))
  }];
  let builders = [OpBuilder<(ins "Value":$base, "Value":$index)>];
}

def Shader_OffsetOp
    : Shader_Op<"offset", [Pure, AllTypesMatch<["base", "result"]>]> {
  let summary = "Moves a pointer along the array that it points into";
  let description = [{
    `stride` is in bytes, and 0 in memory without a declared layout.

    ```mlir
    %next = shader.offset %item[%one : si32] stride 16 : <f32, physical>
    ```
  }];
  let arguments = (ins Shader_PointerType:$base, Shader_Index:$index,
                       I32Attr:$stride);
  let results = (outs Shader_PointerType:$result);
  let assemblyFormat = [{
    $base `[` $index `:` type($index) `]` `stride` $stride attr-dict `:` type($base)
  }];
}

def Shader_DistanceOp
    : Shader_Op<"distance", [Pure, AllTypesMatch<["lhs", "rhs"]>]> {
  let summary = "The number of elements by which `lhs` is past `rhs`";
  let description = [{
    ```mlir
    %count = shader.distance %end, %begin stride 4 : <f32, storage> -> si32
    ```
  }];
  let arguments = (ins Shader_PointerType:$lhs, Shader_PointerType:$rhs,
                       I32Attr:$stride);
  let results = (outs Shader_Index:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs `stride` $stride attr-dict `:` type($lhs) `->` type($result)
  }];
}

def Shader_ArrayLengthOp : Shader_Op<"array_length", [Pure]> {
  let summary = "The length of the runtime array that ends a buffer";
  let description = [{
    Given an unsized array of resources, it gives their number, and at least 1.

    ```mlir
    %count = shader.array_length %particles : <!Particles, storage>
    ```
  }];
  let arguments = (ins Shader_PointerType:$buffer);
  let results = (outs UI32:$result);
  let assemblyFormat = "$buffer attr-dict `:` type($buffer)";
  let hasVerifier = 1;
}

def Shader_AtomicOp : Shader_Op<"atomic"> {
  let summary = "An indivisible access, which gives the value found";
  let description = [{
    `load` takes no value and `store` gives none. `compare_exchange` takes the
    new value, then the expected one. `min` and `max` compare in the type of the
    value, which may differ in sign from the pointee.

    ```mlir
    %old = shader.atomic add %counter(%one : ui32) device : <ui32, storage> -> ui32
    ```
  }];
  let arguments = (ins EnumProp<Shader_AtomicKind>:$kind,
                       Shader_PointerType:$pointer,
                       Variadic<Shader_Numeric>:$values,
                       EnumProp<Shader_Scope>:$scope,
                       Shader_FlagsProp<Shader_Semantics>:$semantics);
  let results = (outs Optional<Shader_Numeric>:$result);
  let assemblyFormat = [{
    $kind $pointer (`(` $values^ `:` type($values) `)`)? $scope
    (`semantics` `(` $semantics^ `)`)? attr-dict `:` type($pointer)
    (`->` type($result)^)?
  }];
  let hasVerifier = 1;
}

def Shader_BarrierOp : Shader_Op<"barrier"> {
  let summary = "Waits for the invocations of `execution`, and orders memory";
  let description = [{
    ```mlir
    shader.barrier workgroup memory workgroup acquire_release|workgroup_memory
    ```
  }];
  let arguments = (ins EnumProp<Shader_Scope>:$execution,
                       EnumProp<Shader_Scope>:$scope,
                       EnumProp<Shader_Semantics>:$semantics);
  let assemblyFormat = "$execution `memory` $scope $semantics attr-dict";
}

def Shader_FenceOp : Shader_Op<"fence"> {
  let summary = "Orders memory without waiting";
  let description = [{
    ```mlir
    shader.fence device acquire_release|buffers
    ```
  }];
  let arguments = (ins EnumProp<Shader_Scope>:$scope,
                       EnumProp<Shader_Semantics>:$semantics);
  let assemblyFormat = "$scope $semantics attr-dict";
}

def Shader_SubgroupReduceOp : Shader_Op<"subgroup_reduce", [
    MemoryEffects<[MemRead]>, AllTypesMatch<["value", "result"]>]> {
  let summary = "Combines a value across the active invocations of a subgroup";
  let description = [{
    ```mlir
    %before = shader.subgroup_reduce add exclusive %x : f32
    ```
  }];
  let arguments = (ins EnumProp<Shader_Combiner>:$combiner,
                       EnumProp<Shader_Scan>:$scan, Shader_Primitive:$value,
                       OptionalAttr<I32Attr>:$cluster_size);
  let results = (outs Shader_Primitive:$result);
  let assemblyFormat = "$combiner $scan $value attr-dict `:` type($value)";
  let hasVerifier = 1;
}

def Shader_PrintfOp : Shader_Op<"printf"> {
  let summary = "Writes a line to the debug log";
  let description = [{
    ```mlir
    shader.printf "x = %f"(%x : f32)
    ```
  }];
  let arguments = (ins StrAttr:$format, Variadic<Shader_Primitive>:$values);
  let assemblyFormat = "$format (`(` $values^ `:` type($values) `)`)? attr-dict";
}

#endif // SHADERDIALECT_DIALECT_SHADER_SHADERMEMORYOPS_TD
