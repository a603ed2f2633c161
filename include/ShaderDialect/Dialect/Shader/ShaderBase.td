//===- ShaderBase.td - The shader dialect ---------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_SHADERBASE_TD
#define SHADERDIALECT_DIALECT_SHADER_SHADERBASE_TD

include "mlir/IR/OpBase.td"

def Shader_Dialect : Dialect {
  let name = "shader";
  let cppNamespace = "::mlir::shader";
  let summary = "Typed, structured and target-neutral GPU programs";
  let description = [{
    A program is a builtin `module` of entry points, functions and module-level
    variables. Integers are signed (`si32`) or unsigned (`ui32`) and ops take
    their meaning from those types; `i1` is the boolean. All integer arithmetic
    wraps. A `bf16` can only be moved, and converted to and from `f32`. Control flow is a tree of single-block regions, and values that merge
    pass through variables.

    Besides their own, ops may carry these attributes. Any other name that starts
    with `shader.` is an error.

    | Attribute | On | Meaning |
    |---|---|---|
    | `shader.precise` | any op | do not contract or reassociate |
    | `shader.relaxed` | any op, parameter or result | medium precision is enough |
    | `shader.nonuniform` | any op | the value differs within a subgroup |
    | `shader.round_to_even` | `convert` between floats | its rounding mode |
    | `shader.name`, `shader.io` | parameter or result | its name, and its place in the stage's interface |
    | `shader.out`, `shader.inout` | parameter of an entry function | it points to an output |
    | `shader.aliased` | pointer parameter | another name may lead to the same memory |
    | `shader.initializer` | entry point | a function that runs first |
    | `shader.skips_primitives` | entry point | it may ask a ray to skip triangles or boxes |
    | `shader.spirv_version` | module | the version to export |
    | `shader.decorated` | module | it is ready for export to SPIR-V |

    Passes add these, and `shader-cross` takes no module that has them:

    | Attribute | On | Meaning |
    |---|---|---|
    | `shader.lowered` | module | A target is rewriting it. The verifier no longer checks what each stage may do and each address space may hold, since a target may, say, make a kernel of a tessellation stage. |
    | `shader.constant_data` | `global` | it is initialised and never written |
    | `shader.read_only` | pointer parameter | nothing writes through it |
    | `shader.sources` | `resource` | the image that it stands for, then any sampler, then the sampler's indices |
    | `shader.inline` | an op without effects | text must spell it out at each use |
    | `shader.kept` | `var` | text must declare it, even if it holds only one value |
    | `shader.search` | `counted_loop` | it stands for a computed subscript |
  }];
  let hasConstantMaterializer = 1;
  let hasOperationAttrVerify = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    static constexpr StringLiteral kPrecise = "shader.precise";
    static constexpr StringLiteral kRelaxed = "shader.relaxed";
    static constexpr StringLiteral kNonUniform = "shader.nonuniform";
    static constexpr StringLiteral kRoundToEven = "shader.round_to_even";
    static constexpr StringLiteral kName = "shader.name";
    static constexpr StringLiteral kIO = "shader.io";
    static constexpr StringLiteral kLowered = "shader.lowered";
    static constexpr StringLiteral kConstantData = "shader.constant_data";
    static constexpr StringLiteral kReadOnly = "shader.read_only";
    static constexpr StringLiteral kInline = "shader.inline";
    static constexpr StringLiteral kKept = "shader.kept";
    static constexpr StringLiteral kSearch = "shader.search";
    static constexpr StringLiteral kSources = "shader.sources";

  private:
    void registerAttributes();
    void registerTypes();
    void attachLayoutModels();
  }];
}

class Shader_Op<string mnemonic, list<Trait> traits = []>
    : Op<Shader_Dialect, mnemonic, traits>;

#endif // SHADERDIALECT_DIALECT_SHADER_SHADERBASE_TD
