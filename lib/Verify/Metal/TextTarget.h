//===- TextTarget.h - MSL that is checked, but not run --------------------===//

#ifndef SHADERDIALECT_LIB_VERIFY_METAL_TEXTTARGET_H
#define SHADERDIALECT_LIB_VERIFY_METAL_TEXTTARGET_H

#include "ShaderDialect/Verify/Target.h"
#include "Toolchain.h"

namespace mlir::shader::verify::metal {

/// The part of the MSL target that needs only a compiler.
class TextTarget : public Target {
public:
  explicit TextTarget(const Options &options) : Target(options) {}

  llvm::StringRef getName() const override { return "MSL"; }
  llvm::Error translate(llvm::StringRef path) override;
  llvm::Error check() override;
  llvm::Expected<OptimizedCode> countInstructions() override {
    return metal::countInstructions(*source, scratch);
  }

protected:
  ScratchFolder scratch;
  std::optional<Source> source;
};

} // namespace mlir::shader::verify::metal

#endif // SHADERDIALECT_LIB_VERIFY_METAL_TEXTTARGET_H
