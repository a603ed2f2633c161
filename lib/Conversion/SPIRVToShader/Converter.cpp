//===- Converter.cpp - What holds for a whole module ----------------------===//

#include "Converter.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Robustness.h"
#include "ShaderDialect/Dialect/Shader/Verify.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

InFlightDiagnostic Converter::error() {
  hasReported = true;
  return b.emitError();
}

LogicalResult Converter::grow(size_t amount) {
  if ((growth += amount) <= limits::kGrowth)
    return success();
  return error() << "the conversion repeats more than the limit of "
                 << limits::kGrowth << " parts";
}

/// Gives a value to all that would be poison, which leaves nothing to freeze.
static LogicalResult defineValues(ModuleOp module) {
  if (failed(verifyOps(module)))
    return failure();
  zeroPrivateMemory(module);
  PatternWalkWith<GuardState> walk;
  return guardArithmetic(module, walk);
}

LogicalResult Converter::finish() {
  bool hasSeveral = llvm::hasNItemsOrMore(module.getOps<EntryPointOp>(), 2);
  if (failed(checkParameters(module)) ||
      (hasSeveral && failed(checkEntryPoints(module))) ||
      (hasUntypedPointers && failed(finishPointerCasts(module))))
    return failure();
  return needsDefinedValues ? defineValues(module) : success();
}

void from_spirv::eraseUnusedLeaves(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(block)) {
    if (!isa<ConstantOp, AddressOfOp, SpecValueOp, UndefOp>(op))
      break;
    if (op.use_empty())
      op.erase();
  }
}
