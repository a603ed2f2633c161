//===- Passes.td - From the spirv dialects to the shader dialect ----------===//

#ifndef SHADERDIALECT_CONVERSION_SPIRVTOSHADER_PASSES_TD
#define SHADERDIALECT_CONVERSION_SPIRVTOSHADER_PASSES_TD

include "mlir/Pass/PassBase.td"

def ConvertSPIRVToShaderPass
    : Pass<"convert-spirv-to-shader", "::mlir::ModuleOp"> {
  let summary = "Convert the spirv and spirv_ext dialects to the shader dialect";
  let description = [{
    *Requires:* an imported module, or one that holds a `spirv.module`, whose
    contents then replace all else.

    *Ensures:* variables keep their order, names and ids. Control flow is
    structured; phis, and values that are used outside their construct, are
    variables at the top of the function. Signless integers are unsigned.

    The pass checks only the operand types that it relies on, and leaves the rest
    to the shader dialect's verifier, which must run on untrusted input.
  }];
  let dependentDialects = ["::mlir::shader::ShaderDialect",
                           "::mlir::spirv_ext::SPIRVExtDialect"];
}

#endif // SHADERDIALECT_CONVERSION_SPIRVTOSHADER_PASSES_TD
