//===- Passes.td - Lowering to what a version of GLSL has -----------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOGLSL_PASSES_TD
#define SHADERDIALECT_CONVERSION_SHADERTOGLSL_PASSES_TD

include "mlir/Pass/PassBase.td"

class GLSLPass<string name> : Pass<"glsl-" # name, "::mlir::ModuleOp"> {
  let dependentDialects = ["::mlir::shader::glsl::GLSLDialect",
                           "::mlir::shader::syntax::SyntaxDialect"];
}

def CheckSupportPass : GLSLPass<"check-support"> {
  let summary = "Report the stages, types and ops that the version lacks";
  let description = [{
    A resource that is never used is dropped if it could not be declared. A load of
    a handle is no longer volatile.

    *Requires:* `shader-select-entry-point`, `shader-simplify`.

    *Ensures:* the module has a `glsl.version`, which the other passes read.
  }];
  let options = [
    Option<"version", "version", "unsigned", "450", "As in `#version`">,
    ListOption<"extensions", "extensions", "std::string",
               "To require besides those that the shader needs">,
    Option<"ignoreFloatControls", "ignore-float-controls", "bool", "false",
           "Drop the promises about floats that the version cannot make">];
}

def LowerConstantsPass : GLSLPass<"lower-constants"> {
  let summary = "Keep the specialisation constants that can be macros";
  let description = [{
    Computed ones move into functions, unless they size an array or a workgroup. A
    constant is fixed at its default if it decides a layout or an interface, or sizes an
    array that the version must copy by element.
  }];
}

def LowerBlocksPass : GLSLPass<"lower-blocks"> {
  let summary = "Give each buffer a form that reads its declared offsets";
  let description = [{
    A block keeps its members, with padding between them, if std140 or std430 then
    places them as declared. Otherwise it becomes an array of words.

    *Requires:* `shader-specialize-functions`.

    *Ensures:* no block is loaded or stored whole.
  }];
  let options = [
    Option<"flatten", "flatten", "bool", "false",
           "Turn uniform blocks into arrays of vectors">,
    Option<"plain", "plain", "bool", "false",
           "Turn uniform blocks into structs">,
    Option<"pushConstantBlock", "push-constant-block", "bool", "false",
           "Leave the push constants a block">];
}

def LowerImagesPass : GLSLPass<"lower-images"> {
  let summary = "Turn image ops into calls of GLSL's functions";
  let description = [{
    *Requires:* `shader-combine-samplers`.
  }];
}

def CopyColorsPass : GLSLPass<"copy-colors"> {
  let summary = "Keep an ES 100 fragment's outputs in variables if they are read";
  let description = [{
    `gl_FragData` has only medium precision.
  }];
}

def LowerInterfacePass : GLSLPass<"lower-interface"> {
  let summary = "Give inputs and outputs GLSL's types, qualifiers and names";
  let description = [{
    *Requires:* `shader-split-locations`.

    *Ensures:* builtins that are never used are gone, and the others are indexed by
    constants.
  }];
  let options = [
    Option<"separable", "separable", "bool", "false",
           "Write for a separable program">,
    Option<"keepNames", "keep-names", "bool", "false",
           "Leave varyings their names where those link them">];
}

def FitTessControlPass : GLSLPass<"fit-tess-control"> {
  let summary = "Index each write of a control stage by the invocation itself";
  let description = [{
    It refuses a write to another vertex, and a barrier where GLSL allows none.

    *Requires:* `glsl-lower-interface`.
  }];
}

def LowerFunctionsPass : GLSLPass<"lower-functions"> {
  let summary = "Turn library functions, atomics and barriers into GLSL's or into helpers";
  let description = [{
    *Requires:* `glsl-lower-images`.
  }];
}

def LowerOperatorsPass : GLSLPass<"lower-operators"> {
  let summary = "Replace the operators and casts that GLSL lacks";
  let description = [{
    In ES 100 that includes unsigned numbers, `%` and bit operators.
  }];
  let options = [
    Option<"wideIntegers", "wide-integers", "bool", "false",
           "In ES 100, rely on integers of 32 bits that wrap">];
}

def AvoidRefusalsPass : GLSLPass<"avoid-refusals"> {
  let summary = "Hide what a compiler refuses even in code that never runs";
  let description = [{
    Those are a constant subscript that is out of range, and a function that has a result
    and no `return`.
  }];
}

def CheckLimitsPass : GLSLPass<"check-limits"> {
  let summary = "Report what is too large for any driver, or too deep for the version";
  let description = [{
    ES 100 and 300 keep to WebGL's limits on nested structs and statements.

    *Requires:* `glsl-lower-interface`, and every pass that nests statements.
  }];
}

def KeepPrecisionPass : GLSLPass<"keep-precision"> {
  let summary = "Let each op compute as precisely as it asks to";
  let description = [{
    In OpenGL ES an operator is as precise as its operands, so an op that is not relaxed
    copies a relaxed operand. The result of a precise op goes through a precise variable.
  }];
}

def BindResourcesPass : GLSLPass<"bind-resources"> {
  let summary = "Give each block, texture and image an index";
  let description = [{
    That is its binding, unless an earlier resource of its kind has taken it.
  }];
  let options = [
    ListOption<"indices", "indices", "uint32_t",
               "Triples of a set, a binding and the index to give it">,
    Option<"inheritBindings", "inherit-bindings", "bool", "false",
           "Let a pair ask for its image's binding">,
    Option<"without420Pack", "without-420pack", "bool", "false",
           "Do not ask for the extension that has bindings">];
}

#endif // SHADERDIALECT_CONVERSION_SHADERTOGLSL_PASSES_TD
