//===- AdjacentStage.cpp - Modes that the other stage states --------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"

using namespace mlir;
using namespace mlir::shader;

LogicalResult glsl::learnFromAdjacentStage(EntryPointOp entry, ModuleOp other) {
  ModelAttr own = entry.getModel();
  bool isControl = own.getStage() == Stage::TessControl;
  if (!isControl && own.getStage() != Stage::TessEval)
    return success();
  FailureOr<EntryPointOp> partner =
      findEntryPoint(other, isControl ? Stage::TessEval : Stage::TessControl);
  if (failed(partner) || !*partner)
    return partner;
  ModelAttr given = partner->getModel();
  FailureOr<uint32_t> count = joinControlPoints(
      entry.getLoc(), own.getOutputVertices(), given.getOutputVertices());
  if (failed(count))
    return failure();
  llvm::SmallSetVector<Mode, 4> modes;
  modes.insert_range(own.getModes());
  modes.insert_range(given.getModes());
  entry.setModelAttr(own.with(modes.getArrayRef(), *count));
  // That refuses two domains, spacings or windings.
  SymbolTableCollection symbols;
  return entry.verifySymbolUses(symbols);
}
