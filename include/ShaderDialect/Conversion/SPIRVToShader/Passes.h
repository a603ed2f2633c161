//===- Passes.h - From the spirv dialects to the shader dialect -----------===//

#ifndef SHADERDIALECT_CONVERSION_SPIRVTOSHADER_PASSES_H
#define SHADERDIALECT_CONVERSION_SPIRVTOSHADER_PASSES_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"

namespace mlir::shader {
#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "ShaderDialect/Conversion/SPIRVToShader/Passes.h.inc"

namespace from_spirv {
class Patterns;
} // namespace from_spirv

/// What `--convert-spirv-to-shader` does, for the modules of one context.
class SPIRVConversion {
public:
  explicit SPIRVConversion(MLIRContext *context);
  ~SPIRVConversion();

  LogicalResult run(ModuleOp module);

private:
  std::unique_ptr<from_spirv::Patterns> patterns;
};

/// Adds `spirv` and `spirv_ext`, whose headers are slow to compile.
void registerSPIRVDialects(DialectRegistry &registry);
} // namespace mlir::shader

#endif // SHADERDIALECT_CONVERSION_SPIRVTOSHADER_PASSES_H
