//===- Verify.cpp - Verifying converted modules ---------------------------===//

#include "ShaderDialect/Dialect/Shader/Verify.h"
#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
#include "ShaderDialect/Limits.h"
#include "ShaderDialect/Support/Operations.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;
using namespace mlir::shader;

LogicalResult shader::verifyOps(ModuleOp module) {
  bool isValid = true;
  SmallVector<Operation *, 32> symbolUsers;
  forEachOp(module, [&](Operation *op) {
    isValid = isValid && succeeded(op->getName().verifyInvariants(op));
    if (hasTrait<SymbolUserOpInterface::Trait>(op))
      symbolUsers.push_back(op);
  });
  SymbolTableCollection symbols;
  isValid = isValid && llvm::all_of(symbolUsers, [&](Operation *op) {
              return succeeded(
                  cast<SymbolUserOpInterface>(op).verifySymbolUses(symbols));
            });
  assert((!isValid || succeeded(verify(module))) && "the shape is broken");
  return success(isValid);
}

LogicalResult shader::checkParameters(ModuleOp module) {
  for (FuncOp function : module.getOps<FuncOp>())
    if (function->getNumRegions() &&
        function->getRegion(0).getNumArguments() > limits::kParameters)
      return emitError(function.getLoc())
             << "the function has more than the limit of "
             << limits::kParameters << " parameters";
  return success();
}

LogicalResult shader::checkEntryPoints(ModuleOp module) {
  uint64_t entries = 0, ops = 0;
  module.walk([&](Operation *op) {
    ++ops;
    entries += isa<EntryPointOp>(op);
  });
  if (ops * entries <= limits::kEntryPointOps)
    return success();
  return emitError(module.getLoc())
         << "the module's ops times its entry points are over the limit of "
         << limits::kEntryPointOps;
}

LogicalResult
shader::checkPointerSteps(Value pointer,
                          function_ref<InFlightDiagnostic()> error) {
  unsigned steps = 0;
  for (Operation *op = pointer.getDefiningOp();
       op && op->getNumOperands() && !isa<VarOp, LoadOp, CallOp>(op) &&
       isa<PointerType>(op->getOperand(0).getType());
       op = op->getOperand(0).getDefiningOp())
    if (++steps > limits::kPointerSteps)
      return error() << "the pointer takes more than the limit of "
                     << limits::kPointerSteps << " steps";
  return success();
}
