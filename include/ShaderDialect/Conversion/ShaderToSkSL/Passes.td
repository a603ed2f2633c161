//===- Passes.td - Lowering to what Skia accepts --------------------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOSKSL_PASSES_TD
#define SHADERDIALECT_CONVERSION_SHADERTOSKSL_PASSES_TD

include "mlir/Pass/PassBase.td"

class SkSLPass<string name> : Pass<"sksl-" # name, "::mlir::ModuleOp"> {
  let dependentDialects = ["::mlir::shader::sksl::SkSLDialect",
                           "::mlir::shader::syntax::SyntaxDialect"];
}

def CheckSupportPass : SkSLPass<"check-support"> {
  let summary = "Report all that SkSL cannot express";
  let description = [{
    *Requires:* `shader-select-entry-point`; `shader-bake-constants`.

    *Ensures:* the module has a `sksl.version`, and the other passes can lower it.
  }];
  let options = [
    Option<"version", "version", "unsigned", "100", "100 or 300">,
    Option<"inputsAsUniforms", "inputs-as-uniforms", "bool", "false",
           "Accept user inputs, which become uniforms">,
    Option<"discardAsTransparent", "discard-as-transparent", "bool", "false",
           "Accept discards, which become transparent black">,
    Option<"ignoreMipLevels", "ignore-mip-levels", "bool", "false",
           "Accept mip levels, biases and gradients, which are dropped">,
    Option<"ignoreFloatControls", "ignore-float-controls", "bool", "false",
           "Accept precise arithmetic and float controls, which are dropped">];
}

def LowerImagesPass : SkSLPass<"lower-images"> {
  let summary = "Turn sampling into `sksl.eval`";
  let description = [{
    It drops mip levels, biases and gradients.

    *Requires:* `shader-specialize-functions`.

    *Ensures:* images are reached by constant indices, and samplers are unused.
  }];
}

def WrapEntryPass : SkSLPass<"wrap-entry"> {
  let summary = "Call the entry function from Skia's `main`";
  let description = [{
    *Requires:* `flutter-flatten-uniforms`.

    *Ensures:* the entry function takes a position and returns a colour, and
    there are no interface variables.
  }];
}

def LowerExitsPass : SkSLPass<"lower-exits"> {
  let summary = "Let a demoted invocation return transparent black";
  let description = [{
    *Requires:* `shader-lower-discard`; `sksl-wrap-entry`.
  }];
}

def LowerIntrinsicsPass : SkSLPass<"lower-intrinsics"> {
  let summary = "Replace the functions that SkSL lacks by helpers";
}

def LowerIntegersPass : SkSLPass<"lower-integers"> {
  let summary = "Replace unsigned numbers, `%` and bit operators";
  let description = [{
    *Requires:* `sksl-lower-intrinsics`.

    *Ensures:* below version 300, integers are `si32` and meet only `+ - * /`
    and comparisons.
  }];
}

def LowerLiteralsPass : SkSLPass<"lower-literals"> {
  let summary = "Compute the floats that have no literal";
  let description = [{
    *Ensures:* float constants are finite, and normal or zero.
  }];
}

def HideConstantsPass : SkSLPass<"hide-constants"> {
  let summary = "Keep Skia from folding its way into an error";
  let description = [{
    A divisor, subscript or cast that Skia might evaluate and refuse reads a
    variable instead.

    *Requires:* `sksl-lower-literals`.
  }];
}

def OutlineDeepStatementsPass : SkSLPass<"outline-deep-statements"> {
  let summary = "Move statements that nest too deeply into functions";
  let description = [{
    *Requires:* `shader-lower-subscripts`, whose guarantee it keeps.
  }];
}

def ReportCostsPass : SkSLPass<"report-costs"> {
  let summary = "Remark on each search and each long integer rewrite";
  let description = [{
    *Requires:* `sksl-outline-deep-statements`, which may add searches.
  }];
}

def NameArgumentsPass : SkSLPass<"name-arguments"> {
  let summary = "Name the arguments that Skia would let a call change";
  let description = [{
    Those are arguments that call the callee again, and those that read a global
    which the callee writes.

    *Requires:* callees before their callers. It runs before
    `syntax-recover-conditionals`, since nothing can be named inside a `?:`, and
    again once the expressions are final.
  }];
}

def NameShufflesPass : SkSLPass<"name-shuffles"> {
  let summary = "Name a value that rearranges the variable it is stored in";
  let description = [{
    Skia's CPU back end would read parts that it has already overwritten.

    *Requires:* `syntax-place-temporaries`, and callees before their callers.
  }];
}

def FitLimitsPass : SkSLPass<"fit-limits"> {
  let summary = "Split deep expressions, and check Skia's limits on data";
  let description = [{
    *Requires:* `sksl-outline-deep-statements`, `syntax-place-temporaries`.
  }];
}

#endif // SHADERDIALECT_CONVERSION_SHADERTOSKSL_PASSES_TD
