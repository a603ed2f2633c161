//===- Verify.cpp - Verifying converted modules ---------------------------===//

#include "ShaderDialect/Dialect/Shader/Verify.h"
#include "ShaderDialect/Dialect/Shader/ShaderOps.h"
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
