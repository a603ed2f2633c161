//===- StageVerifier.h - What the rules of a stage share ------------------===//

#ifndef SHADERDIALECT_LIB_DIALECT_SHADER_IR_STAGEVERIFIER_H
#define SHADERDIALECT_LIB_DIALECT_SHADER_IR_STAGEVERIFIER_H

#include "ShaderDialect/Dialect/Shader/Reach.h"

namespace mlir::shader::detail {

/// An entry point under verification.
struct StageContext {
  /// Starts an error at `op`, with notes on how the entry point gets there.
  InFlightDiagnostic emitError(Operation *op) const;

  EntryPointOp entry;
  FuncOp function;
  const SymbolTable &symbols;
  const Reach &reach;
};

/// Such as "vertex, geometry and mesh stages".
std::string describeStages(StageSet stages);

/// Checks the builtins and locations of the stage's variables and signature.
LogicalResult verifyStageIO(const StageContext &context);

} // namespace mlir::shader::detail

#endif // SHADERDIALECT_LIB_DIALECT_SHADER_IR_STAGEVERIFIER_H
