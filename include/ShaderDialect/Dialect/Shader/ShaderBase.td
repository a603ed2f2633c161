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
    wraps. Control flow is a tree of single-block regions, and values that merge
    pass through variables.

    Any op may carry the unit attributes `shader.precise` (do not contract or
    reassociate), `shader.relaxed` (medium precision is enough) and
    `shader.nonuniform` (the value differs within a subgroup). A
    `shader.convert` between floats may carry `shader.round_to_even`. Function
    parameters and results may carry `shader.name` and `shader.io`.
  }];
  let hasConstantMaterializer = 1;
  let useDefaultTypePrinterParser = 1;
  let useDefaultAttributePrinterParser = 1;
  let extraClassDeclaration = [{
    static constexpr StringLiteral kPrecise = "shader.precise";
    static constexpr StringLiteral kRelaxed = "shader.relaxed";
    static constexpr StringLiteral kNonUniform = "shader.nonuniform";
    static constexpr StringLiteral kRoundToEven = "shader.round_to_even";
    static constexpr StringLiteral kName = "shader.name";
    static constexpr StringLiteral kIO = "shader.io";

  private:
    void registerAttributes();
    void registerTypes();
    void attachLayoutModels();
  }];
}

class Shader_Op<string mnemonic, list<Trait> traits = []>
    : Op<Shader_Dialect, mnemonic, traits>;

#endif // SHADERDIALECT_DIALECT_SHADER_SHADERBASE_TD
