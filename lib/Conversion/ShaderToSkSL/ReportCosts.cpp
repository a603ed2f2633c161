//===- ReportCosts.cpp - Tell an author what is slow ----------------------===//

#include "Lowering.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_REPORTCOSTSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

/// Empty if `op` is cheap.
static std::string describeCost(Operation *op) {
  if (isa<CountedLoopOp>(op) && op->hasAttr(ShaderDialect::kSearch))
    return ("this subscript searches up to " +
            Twine(int64_t(*cast<CountedLoopOp>(op).countTrips())) +
            " elements, since it is not built from constants and loop counters")
        .str();
  auto call = dyn_cast<HelperOp>(op);
  if (!call)
    return {};
  const Helper &helper = *findHelper(call.getHelper());
  std::string name = (Helper::kPrefix + helper.name).str();
  unsigned width = getWidth(call.getType());
  if (helper.resultType != syntax::spellAsGLSL(call.getType()))
    name += ", for each of " + std::to_string(width) + " components";
  if (!helper.longMeaning.empty())
    return (helper.longMeaning + " takes dozens of operations in " + name)
        .str();
  return helper.loops ? "this takes a loop in " + name : "";
}

namespace {
struct ReportCosts : sksl::impl::ReportCostsPassBase<ReportCosts> {
  void runOnOperation() override {
    // Copies of a function, and the ops of one line, would say the same again.
    DenseMap<Location, llvm::StringSet<>> said;
    forEachOp(getOperation(), [&](Operation *op) {
      std::string cost = describeCost(op);
      if (!cost.empty() && said[op->getLoc()].insert(cost).second)
        emitRemark(op->getLoc(), cost);
    });
    markAllAnalysesPreserved();
  }
};
} // namespace
