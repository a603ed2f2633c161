//===- Passes.td - Passes that prepare a module for SPIR-V ----------------===//

#ifndef SHADERDIALECT_CONVERSION_SHADERTOSPIRV_PASSES_TD
#define SHADERDIALECT_CONVERSION_SHADERTOSPIRV_PASSES_TD

include "mlir/Pass/PassBase.td"

def LegalizeForSPIRVPass : Pass<"shader-legalize-for-spirv", "::mlir::ModuleOp"> {
  let summary = "Rewrite what SPIR-V has no way to say";
  let description = [{
    *Requires:* `shader-signature-to-globals`.

    *Ensures:* each entry point has a function that nothing else names, and
    lists no builtin that its stage lacks; a continuing region breaks only in a
    last `shader.if`; private and workgroup variables are module-level;
    `workgroup_size` is a constant outside kernels; before SPIR-V 1.4, no
    aggregate is selected.
  }];
  let options = [
    Option<"version", "version", "std::string", "",
           "SPIR-V version, 1.0 to 1.6; by default the lowest that serves">];
}

def MarkAliasesPass : Pass<"shader-mark-aliases", "::mlir::ModuleOp"> {
  let summary = "Mark the parameters and variables that may share memory";
  let description = [{
    A driver takes each variable and parameter to be memory of its own, unless
    both say otherwise.

    *Requires:* `shader-specialize-pointers`.
  }];
}

def DeriveDecorationsPass
    : Pass<"shader-derive-decorations", "::mlir::ModuleOp"> {
  let summary = "Work out blocks, layouts, bindings and interpolation";
  let description = [{
    SPIR-V wants layout only on the types of buffers, and locations only on those
    of inputs and outputs, so one struct may become three, with copies where a
    whole one is loaded or stored. What declares no layout gets std140 in the
    uniform space and std430 elsewhere, and holds booleans as `ui32`. A resource
    without a binding gets the first free one of its set.

    *Requires:* `shader-specialize-pointers`.

    *Ensures:* the module is ready for `shader-translate --export-spirv`.
  }];
}

#endif // SHADERDIALECT_CONVERSION_SHADERTOSPIRV_PASSES_TD
