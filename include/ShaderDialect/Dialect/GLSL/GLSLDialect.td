//===- GLSLDialect.td - What a GLSL text declares -------------------------===//

#ifndef SHADERDIALECT_DIALECT_GLSL_GLSLDIALECT_TD
#define SHADERDIALECT_DIALECT_GLSL_GLSLDIALECT_TD

include "mlir/IR/OpBase.td"

def GLSL_Dialect : Dialect {
  let name = "glsl";
  let cppNamespace = "::mlir::shader::glsl";
  let summary = "What the passes have decided about a GLSL text";
  let description = [{
    GLSL needs no ops of its own, only these attributes.

    | Attribute | On | Meaning |
    |---|---|---|
    | `glsl.version` | module | 100, 300, 310 or 320 for OpenGL ES; 330 to 460 for the desktop |
    | `glsl.extensions` | module | the extensions that the text requires |
    | `glsl.fixed_ids` | module | the specialisation constants that a macro cannot change |
    | `glsl.separable` | module | it declares `gl_PerVertex` |
    | `glsl.by_name` | `interface` | it is declared without its location |
    | `glsl.index` | `resource` | its binding point or unit |
    | `glsl.std430` | `resource` | the block's layout, which is otherwise std140 |
    | `glsl.push_constant` | `resource` | it holds the push constants |
    | `glsl.flattened` | `resource` | it is an array of vectors over a block's bytes |
    | `glsl.stands_for` | `resource` | the builtin that it supplies if the driver has none |
  }];
  let dependentDialects = ["::mlir::shader::ShaderDialect"];
  let hasOperationAttrVerify = 1;
  let extraClassDeclaration = [{
    static constexpr StringLiteral kVersion = "glsl.version";
    static constexpr StringLiteral kExtensions = "glsl.extensions";
    static constexpr StringLiteral kFixedIds = "glsl.fixed_ids";
    static constexpr StringLiteral kSeparable = "glsl.separable";
    static constexpr StringLiteral kByName = "glsl.by_name";
    static constexpr StringLiteral kIndex = "glsl.index";
    static constexpr StringLiteral kStd430 = "glsl.std430";
    static constexpr StringLiteral kPushConstant = "glsl.push_constant";
    static constexpr StringLiteral kFlattened = "glsl.flattened";
    static constexpr StringLiteral kStandsFor = "glsl.stands_for";
  }];
}

#endif // SHADERDIALECT_DIALECT_GLSL_GLSLDIALECT_TD
