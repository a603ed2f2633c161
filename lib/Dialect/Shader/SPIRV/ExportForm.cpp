//===- ExportForm.cpp - What SPIR-V's passes tell its exporter ------------===//

#include "ShaderDialect/Dialect/Shader/SPIRV/ExportForm.h"

using namespace mlir;
using namespace mlir::shader;

FailureOr<uint32_t> shader::getSPIRVVersion(ModuleOp module) {
  Attribute attribute = module->getAttr(kSPIRVVersion);
  if (!attribute)
    return getSPIRVVersionWord(0);
  auto text = dyn_cast<StringAttr>(attribute);
  for (unsigned minor : llvm::seq(7))
    if (text && text.getValue() == "1." + std::to_string(minor))
      return getSPIRVVersionWord(minor);
  return emitError(module.getLoc())
         << "expected a SPIR-V version from 1.0 to 1.6, found " << attribute;
}

template <typename Terminator>
static bool holdsOnly(Region &region) {
  return !region.empty() && isa<Terminator>(region.front().front());
}

bool shader::isBreakTest(IfOp op) {
  Region &thenRegion = op.getThenRegion(), &elseRegion = op.getElseRegion();
  return (holdsOnly<BreakOp>(thenRegion) && doesNothing(elseRegion)) ||
         (holdsOnly<BreakOp>(elseRegion) && doesNothing(thenRegion));
}

IfOp shader::getBackEdgeTest(LoopOp loop) {
  if (loop.getContinuing().empty())
    return nullptr;
  Operation *terminator = loop.getContinuing().front().getTerminator();
  auto test = dyn_cast_or_null<IfOp>(terminator->getPrevNode());
  return isa<YieldOp>(terminator) && test && isBreakTest(test) ? test : nullptr;
}
