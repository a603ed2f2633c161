//===- ShaderValueOps.td - Constants, arithmetic and composites -----------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_SHADERVALUEOPS_TD
#define SHADERDIALECT_DIALECT_SHADER_SHADERVALUEOPS_TD

include "ShaderDialect/Dialect/Shader/ShaderStructureOps.td"
include "mlir/Interfaces/InferTypeOpInterface.td"

def Shader_ConstantOp : Shader_Op<"constant", [Pure, ConstantLike]> {
  let summary = "A literal value";
  let description = [{
    A scalar or vector is a typed attribute. A matrix, array or struct is a list
    of its parts, or `zero`.

    ```mlir
    %half = shader.constant 0.5 : f32
    %pair = shader.constant [1.0 : f32, 2.0 : f32] : !shader.array<2 x f32>
    %none = shader.constant zero : !shader.matrix<2 x vector<2xf32>>
    ```
  }];
  let arguments = (ins AnyAttr:$value);
  let results = (outs Shader_Value:$result);
  let assemblyFormat = "attr-dict custom<Constant>($value, type($result))";
  let builders = [
    OpBuilder<(ins "TypedAttr":$value), [{
      build($_builder, $_state, value.getType(), value);
    }]>];
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Shader_UndefOp : Shader_Op<"undef", [Pure]> {
  let summary = "An arbitrary value";
  let results = (outs Shader_Value:$result);
  let assemblyFormat = "attr-dict `:` type($result)";
}

class Shader_UnaryOp<string mnemonic, Type type, string text>
    : Shader_Op<mnemonic, [Pure, AllTypesMatch<["operand", "result"]>]> {
  let summary = text;
  let arguments = (ins type:$operand);
  let results = (outs type:$result);
  let assemblyFormat = "$operand attr-dict `:` type($result)";
  let hasFolder = 1;
}
class Shader_BinaryOp<string mnemonic, Type type, string text>
    : Shader_Op<mnemonic, [Pure, AllTypesMatch<["lhs", "rhs", "result"]>]> {
  let summary = text;
  let arguments = (ins type:$lhs, type:$rhs);
  let results = (outs type:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
  let hasFolder = 1;
}
class Shader_ShiftOp<string mnemonic, string text>
    : Shader_Op<mnemonic, [Pure, AllTypesMatch<["lhs", "result"]>]> {
  let summary = text;
  let arguments = (ins Shader_Integer:$lhs, Shader_Integer:$rhs);
  let results = (outs Shader_Integer:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)";
  let hasVerifier = 1;
  let extraClassDefinition = [{
    LogicalResult $cppClass::verify() {
      return detail::verifySameWidth(*this, getLhs(), getRhs());
    }
  }];
  let hasFolder = 1;
}

def Shader_NegOp : Shader_UnaryOp<"neg", Shader_Numeric, "Negation">;
def Shader_NotOp : Shader_UnaryOp<"not", Shader_Bits, "Bitwise or logical complement"> {
  let hasCanonicalizer = 1;
}
def Shader_AddOp : Shader_BinaryOp<"add", Shader_Numeric, "Sum">;
def Shader_SubOp : Shader_BinaryOp<"sub", Shader_Numeric, "Difference">;
def Shader_MulOp : Shader_BinaryOp<"mul", Shader_Numeric, "Product by components">;
def Shader_DivOp : Shader_BinaryOp<"div", Shader_Numeric, "Quotient, truncated for integers">;
def Shader_RemOp : Shader_BinaryOp<"rem", Shader_Numeric, "Remainder with the dividend's sign">;
def Shader_ModOp : Shader_BinaryOp<"mod", Shader_Numeric, "Remainder with the divisor's sign">;
def Shader_AndOp : Shader_BinaryOp<"and", Shader_Bits, "Bitwise or logical and">;
def Shader_OrOp : Shader_BinaryOp<"or", Shader_Bits, "Bitwise or logical or">;
def Shader_XorOp : Shader_BinaryOp<"xor", Shader_Integer, "Bitwise exclusive or">;
def Shader_ShlOp : Shader_ShiftOp<"shl", "Left shift">;
def Shader_ShrOp : Shader_ShiftOp<"shr", "Right shift, arithmetic if `lhs` is signed">;

def Shader_ProductOp : Shader_Op<"product", [Pure]> {
  let summary = "A product of linear algebra";
  let description = [{
    A matrix times a matrix, vector or scalar, or a vector times a matrix or
    scalar.

    ```mlir
    %clip = shader.product %mvp, %position
        : !shader.matrix<4 x vector<4xf32>>, vector<4xf32> -> vector<4xf32>
    ```
  }];
  let arguments = (ins AnyType:$lhs, AnyType:$rhs);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)
  }];
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

def Shader_CompareOp : Shader_Op<"compare", [Pure, AllTypesMatch<["lhs", "rhs"]>,
    TypesMatchWith<"result has one i1 for each component", "lhs", "result",
                   "::mlir::shader::getBoolLike($_self)">]> {
  let summary = "Compares by components, or compares two pointers";
  let description = [{
    As in C, a NaN makes `ne` true and every other comparison false.

    ```mlir
    %less = shader.compare lt %a, %b : f32
    ```
  }];
  let arguments = (ins EnumProp<Shader_Predicate>:$predicate,
    AnyTypeOf<[Shader_Primitive, Shader_PointerType]>:$lhs, AnyType:$rhs);
  let results = (outs Shader_Bool:$result);
  let assemblyFormat = "$predicate $lhs `,` $rhs attr-dict `:` type($lhs)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Shader_SelectOp : Shader_Op<"select", [Pure,
    AllTypesMatch<["trueValue", "falseValue", "result"]>]> {
  let summary = "Chooses a whole value, or each component";
  let description = [{
    ```mlir
    %x = shader.select %less, %a, %b : i1, f32
    ```
  }];
  let arguments = (ins Shader_Bool:$condition, AnyType:$trueValue,
                       AnyType:$falseValue);
  let results = (outs AnyType:$result);
  let assemblyFormat = "operands attr-dict `:` type($condition) `,` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

class Shader_CastOp<string mnemonic, string text> : Shader_Op<mnemonic, [Pure]> {
  let summary = text;
  let arguments = (ins AnyType:$operand);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `to` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Shader_ConvertOp : Shader_CastOp<"convert", "Keeps the number, as a C cast does">;
def Shader_BitcastOp : Shader_CastOp<"bitcast",
  "Keeps the bits of a number, or the address of a pointer"> {
  let hasCanonicalizer = 1;
}
def Shader_RelayoutOp : Shader_CastOp<"relayout",
  "Copies an aggregate to a type that differs only in names and layout">;

def Shader_ConstructOp : Shader_Op<"construct", [Pure]> {
  let summary = "Builds a composite from its parts";
  let description = [{
    A vector may also be built from smaller vectors, or from one scalar for all
    its components. A cooperative matrix always is.

    ```mlir
    %color = shader.construct %rgb, %alpha : (vector<3xf32>, f32) -> vector<4xf32>
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$parts);
  let results = (outs Shader_Value:$result);
  let assemblyFormat = "$parts attr-dict `:` functional-type($parts, $result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Shader_ExtractOp : Shader_Op<"extract", [Pure]> {
  let summary = "One part of a composite";
  let description = [{
    ```mlir
    %y = shader.extract %position[1] : vector<4xf32>
    ```
  }];
  let arguments = (ins AnyType:$composite, Shader_IndexProp:$index);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $composite `[` $index `]` attr-dict `:` type($composite)
    `` custom<PartType>(ref(type($composite)), ref($index), type($result))
  }];
  let builders = [OpBuilder<(ins "Value":$composite, "uint32_t":$index)>];
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Shader_InsertOp
    : Shader_Op<"insert", [Pure, AllTypesMatch<["composite", "result"]>]> {
  let summary = "A copy of a composite with one part replaced";
  let description = [{
    ```mlir
    %flipped = shader.insert %y, %position[1] : vector<4xf32>
    ```
  }];
  let arguments = (ins AnyType:$part, AnyType:$composite,
                       Shader_IndexProp:$index);
  let results = (outs AnyType:$result);
  let assemblyFormat = [{
    $part `,` $composite `[` $index `]` attr-dict `:` type($composite)
    `` custom<PartType>(ref(type($composite)), ref($index), type($part))
  }];
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}

class Shader_ComponentOf<string vector, string component>
    : TypesMatchWith<component # " is a component of " # vector, vector,
                     component, "::mlir::shader::getScalarType($_self)">;

def Shader_ExtractDynamicOp : Shader_Op<"extract_dynamic", [Pure,
    Shader_ComponentOf<"vector", "result">]> {
  let summary = "The component of a vector at a computed index";
  let arguments = (ins Shader_Vector:$vector, Shader_Index:$index);
  let results = (outs AnyType:$result);
  let assemblyFormat =
    "$vector `[` $index `:` type($index) `]` attr-dict `:` type($vector)";
  let hasCanonicalizer = 1;
}

def Shader_InsertDynamicOp : Shader_Op<"insert_dynamic", [Pure,
    Shader_ComponentOf<"vector", "part">, AllTypesMatch<["vector", "result"]>]> {
  let summary = "A copy of a vector with the component at a computed index replaced";
  let arguments = (ins AnyType:$part, Shader_Vector:$vector, Shader_Index:$index);
  let results = (outs Shader_Vector:$result);
  let assemblyFormat = [{
    $part `,` $vector `[` $index `:` type($index) `]` attr-dict `:` type($vector)
  }];
}

def Shader_SwizzleOp : Shader_Op<"swizzle", [Pure]> {
  let summary = "A vector of chosen components of another";
  let description = [{
    ```mlir
    %bgr = shader.swizzle %color [2, 1, 0] : vector<4xf32> -> vector<3xf32>
    ```
  }];
  let arguments = (ins Shader_Vector:$vector, DenseI32ArrayAttr:$components);
  let results = (outs Shader_Vector:$result);
  let assemblyFormat =
    "$vector $components attr-dict `:` type($vector) `->` type($result)";
  let hasVerifier = 1;
  let hasFolder = 1;
  let hasCanonicalizer = 1;
}

def Shader_IntrinsicProp : Property<"::mlir::shader::Intrinsic", "intrinsic"> {
  let convertToAttribute = [{
    return ::mlir::StringAttr::get($_ctxt, getIntrinsicInfo($_storage).name);
  }];
  let convertFromAttribute = [{
    return ::mlir::shader::detail::convertFromAttribute($_storage, $_attr, $_diag);
  }];
  let hashProperty = "::llvm::hash_value($_storage)";
  let parser = "return detail::parseIntrinsic($_parser, $_storage);";
  let printer = "$_printer << getIntrinsicInfo($_storage).name";
  let readFromMlirBytecode = [{
    ::mlir::Attribute name;
    if (::mlir::failed($_reader.readAttribute(name)))
      return ::mlir::failure();
    return ::mlir::shader::detail::convertFromAttribute(
        $_storage, name, [&] { return $_reader.emitError(); });
  }];
  let writeToMlirBytecode = [{
    $_writer.writeAttribute(
        ::mlir::StringAttr::get($_ctxt, getIntrinsicInfo($_storage).name));
  }];
}

def Shader_IntrinsicOp : Shader_Op<"intrinsic", [
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "A function of the shading languages' libraries";
  let description = [{
    `Intrinsics.def` lists each one with its signature, its effects and the
    stages that have it.

    ```mlir
    %t = shader.intrinsic smoothstep(%lo, %hi, %x) : (f32, f32, f32) -> f32
    ```
  }];
  let arguments = (ins Shader_IntrinsicProp:$kind, Variadic<AnyType>:$arguments);
  let results = (outs Variadic<AnyType>:$values);
  let assemblyFormat = [{
    $kind `(` $arguments `)` attr-dict `:` functional-type($arguments, $values)
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    const IntrinsicInfo &getInfo() { return getIntrinsicInfo(getKind()); }
  }];
  let hasFolder = 1;
}

#endif // SHADERDIALECT_DIALECT_SHADER_SHADERVALUEOPS_TD
