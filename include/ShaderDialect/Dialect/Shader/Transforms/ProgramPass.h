//===- ProgramPass.h - A pass over one stage ------------------------------===//

#ifndef SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PROGRAMPASS_H
#define SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PROGRAMPASS_H

#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"
#include "mlir/Pass/Pass.h"

namespace mlir::shader {

/// A pass over a module that has one entry point. `PassBase` is the class that
/// Passes.td generates.
template <typename PassBase>
class ProgramPass : public PassBase {
public:
  using Base = ProgramPass;
  using PassBase::PassBase;

private:
  virtual LogicalResult run(Program &program) = 0;

  void runOnOperation() final {
    FailureOr<Program> program = Program::get(this->getOperation());
    if (failed(program) || failed(run(*program)))
      this->signalPassFailure();
  }
};

} // namespace mlir::shader

#endif // SHADERDIALECT_DIALECT_SHADER_TRANSFORMS_PROGRAMPASS_H
