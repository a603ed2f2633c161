//===- MSLOps.td - The msl dialect ----------------------------------------===//

#ifndef SHADERDIALECT_DIALECT_MSL_MSLOPS_TD
#define SHADERDIALECT_DIALECT_MSL_MSLOPS_TD

include "ShaderDialect/Dialect/Shader/ShaderEnums.td"
include "ShaderDialect/Dialect/Shader/ShaderTypes.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def MSL_Dialect : Dialect {
  let name = "msl";
  let cppNamespace = "::mlir::shader::msl";
  let summary = "What Metal Shading Language adds to the shader dialect";
  let description = [{
    Besides its ops and types, the dialect has these attributes:

    | Attribute | On | Meaning |
    |---|---|---|
    | `msl.options` | module | the options that all MSL passes read |
    | `msl.version` | module | the lowest language version that serves it |
    | `msl.precise` | module | float arithmetic must not be contracted or reordered |
    | `msl.coherent` | module | its volatile accesses to buffers are also coherent across the device |
    | `msl.raytracing` | module | it needs that header |
    | `msl.adjacent` | module | what the adjacent stages say: their `model`, and the `vertex` and `patch` records that it reads |
    | `msl.slots` | resource | its Metal indices |
    | `msl.qualifier` | function | what goes before an entry function, such as `kernel` |
    | `msl.attribute` | parameter | the text between `[[` and `]]` |
    | `msl.const` | parameter | nothing writes through it |
    | `msl.macro` | specialisation constant | it is a macro, not a function constant |
  }];
  let dependentDialects = ["::mlir::shader::syntax::SyntaxDialect"];
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let extraClassDeclaration = [{
    static constexpr StringLiteral kOptions = "msl.options";
    static constexpr StringLiteral kVersion = "msl.version";
    static constexpr StringLiteral kPrecise = "msl.precise";
    static constexpr StringLiteral kCoherent = "msl.coherent";
    static constexpr StringLiteral kRayTracing = "msl.raytracing";
    static constexpr StringLiteral kAdjacent = "msl.adjacent";
    static constexpr StringLiteral kSlots = "msl.slots";
    static constexpr StringLiteral kQualifier = "msl.qualifier";
    static constexpr StringLiteral kAttribute = "msl.attribute";
    static constexpr StringLiteral kConst = "msl.const";
    static constexpr StringLiteral kMacro = "msl.macro";
  }];
}

def MSL_SlotsAttr : AttrDef<MSL_Dialect, "Slots"> {
  let mnemonic = "slots";
  let summary = "The first Metal index of each kind that a resource takes";
  let description = [{
    With `argument_buffer`, the indices are `[[id]]`s in the argument buffer of
    that descriptor set. An unsized array has a `buffer`, and for its samplers a
    `sampler_buffer`. An image has a `buffer` if its atomics are emulated.

    ```mlir
    #msl.slots<texture = 2, sampler = 1>
    ```
  }];
  let parameters = (ins
    OptionalParameter<"std::optional<uint32_t>">:$buffer,
    OptionalParameter<"std::optional<uint32_t>">:$texture,
    OptionalParameter<"std::optional<uint32_t>">:$sampler,
    OptionalParameter<"std::optional<uint32_t>">:$sampler_buffer,
    OptionalParameter<"std::optional<uint32_t>">:$argument_buffer);
  let assemblyFormat = "`<` struct(params) `>`";
}

def MSL_PackedType : TypeDef<MSL_Dialect, "Packed",
    [DeclareTypeInterfaceMethods<Shader_LayoutTypeInterface>]> {
  let mnemonic = "packed";
  let summary = "A vector with no padding and the alignment of a scalar";
  let description = [{
    ```mlir
    !msl.packed<vector<3xf32>>
    ```
  }];
  let parameters = (ins "VectorType":$vector);
  let assemblyFormat = "`<` $vector `>`";
  let genVerifyDecl = 1;
}

def MSL_TemplateType : TypeDef<MSL_Dialect, "Template"> {
  let mnemonic = "template";
  let summary = "A template of Metal's library, applied to types of the shader";
  let description = [{
    ```mlir
    !msl.template<!syntax.named<"patch_control_point">, !main0_in>
    ```
  }];
  let parameters = (ins "Type":$callee, ArrayRefParameter<"Type">:$arguments);
  let assemblyFormat = "`<` $callee `,` $arguments `>`";
}

def MSL_AttributeText : ConfinedAttr<StrAttr, [AttrConstraint<
  CPred<"::mlir::shader::msl::isAttributeText($_self)">,
  "that is a list of Metal attributes">]>;

class MSL_Op<string mnemonic, list<Trait> traits = []>
    : Op<MSL_Dialect, mnemonic, traits>;

def MSL_ArgumentOp : MSL_Op<"argument", [Shader_VariableOpInterface, Symbol,
                                         HasParent<"::mlir::ModuleOp">]> {
  let summary = "A variable that will be a parameter of the entry function";
  let description = [{
    A runtime array becomes a pointer, a variable in the `handle` or `input`
    space a value, and any other a reference.

    ```mlir
    msl.argument uniform @camera : !Camera "buffer(0)"
    ```
  }];
  let arguments = (ins EnumProp<Shader_Space>:$space, SymbolNameAttr:$sym_name,
                       TypeAttr:$type, MSL_AttributeText:$attribute,
                       OptionalAttr<StrAttr>:$debug_name);
  let assemblyFormat = "$space $sym_name `:` $type $attribute attr-dict";
  let extraClassDeclaration = [{
    StringRef getSourceName() { return getDebugName().value_or(getSymName()); }
    Qualifiers getQualifiers() { return Qualifiers::None; }
    Attribute getInitializerAttr() { return {}; }
  }];
}

def MSL_AnnotateOp : MSL_Op<"annotate", [HasParent<"::mlir::ModuleOp">]> {
  let summary = "Gives the members of a struct their Metal attributes";
  let description = [{
    ```mlir
    msl.annotate !main0_out ["user(locn0)", "position"]
    ```
  }];
  let arguments = (ins TypeAttrOf<Shader_StructType>:$type,
    TypedArrayAttrBase<MSL_AttributeText, "an attribute for each member">:$members);
  let assemblyFormat = "$type $members attr-dict";
  let hasVerifier = 1;
}

def MSL_Unpacks : NativeOpTrait<"Unpacks"> {
  let cppNamespace = "::mlir::shader::syntax";
}

def MSL_RepackOp : MSL_Op<"repack", [Pure, MSL_Unpacks]> {
  let summary = "Packs or unpacks a vector";
  let description = [{
    ```mlir
    %position = msl.repack %stored : !msl.packed<vector<3xf32>> to vector<3xf32>
    ```
  }];
  let arguments = (ins AnyType:$operand);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$operand attr-dict `:` type($operand) `to` type($result)";
  let hasVerifier = 1;
}

#endif // SHADERDIALECT_DIALECT_MSL_MSLOPS_TD
