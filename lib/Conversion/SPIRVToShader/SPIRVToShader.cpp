//===- SPIRVToShader.cpp - The conversion pass ----------------------------===//

#include "Patterns.h"
#include "ShaderDialect/Conversion/SPIRVToShader/Passes.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"

namespace mlir::shader {
#define GEN_PASS_DEF_CONVERTSPIRVTOSHADERPASS
#include "ShaderDialect/Conversion/SPIRVToShader/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

void shader::registerSPIRVDialects(DialectRegistry &registry) {
  registry.insert<spirv::SPIRVDialect, spirv_ext::SPIRVExtDialect>();
}

/// Replaces the contents of `module`, which may include host code and the
/// source of the kernels, by those of its `spirv.module`s.
static LogicalResult unwrap(ModuleOp module) {
  auto nested = llvm::to_vector(module.getOps<spirv::ModuleOp>());
  if (nested.empty())
    return success();
  auto merged = ModuleOp::create(module.getLoc());
  OwningOpRef<ModuleOp> owner(merged);
  for (spirv::ModuleOp source : nested) {
    SymbolTable taken(merged), own(source);
    for (auto symbol : source.getOps<SymbolOpInterface>())
      if (taken.lookup(symbol.getNameAttr()) &&
          failed(own.renameToUnique(symbol, &taken)))
        return symbol.emitError("cannot rename a symbol that two modules have");
    merged.getBody()->getOperations().splice(merged.getBody()->end(),
                                             source.getBody()->getOperations());
  }
  module.getBodyRegion().takeBody(merged.getBodyRegion());
  module->setDiscardableAttrs(ArrayRef<NamedAttribute>());
  return success();
}

Converter::Converter(ModuleOp module, PatternApplicator &applicator)
    : PatternRewriter(module.getContext()),
      b(module.getLoc(), module.getContext()), module(module),
      applicator(applicator) {}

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

/// Destroying a region goes over its ops three times, to cut cycles of uses. A
/// single block has none, and its ops can go from last to first.
static void eraseConverted(Operation *op) {
  if (isa<spirv::FuncOp>(op) && op->getRegion(0).hasOneBlock())
    for (Block &block = op->getRegion(0).front(); !block.empty();)
      block.back().erase();
  op->erase();
}

LogicalResult Converter::convertModule() {
  SmallVector<Operation *, 32> sources;
  for (Operation &op : module.getOps()) {
    if (isa_and_nonnull<spirv::SPIRVDialect, spirv_ext::SPIRVExtDialect>(
            op.getDialect()))
      sources.push_back(&op);
    if (auto mode = dyn_cast<spirv::ExecutionModeOp>(op))
      modes[mode.getFnAttr()].push_back(mode);
  }
  // Function bodies come last, as they may look at any variable.
  for (bool wantsFunctions : {false, true}) {
    for (Operation *op : sources) {
      if (isa<spirv::FuncOp>(op) != wantsFunctions)
        continue;
      b.setInsertionPoint(op);
      b.setLoc(op->getLoc());
      if (failed(convertGlobal(op)))
        return failure();
    }
  }
  for (Operation *op : sources)
    eraseConverted(op);
  return success();
}

namespace {
/// Setting patterns up takes longer than converting a typical module, which is
/// why the pass keeps its applicator and does not use one of MLIR's drivers.
struct Patterns {
  explicit Patterns(RewritePatternSet &&set)
      : frozen(std::move(set)), applicator(frozen) {
    applicator.applyDefaultCostModel();
  }

  FrozenRewritePatternSet frozen;
  PatternApplicator applicator;
};

class ConvertSPIRVToShader
    : public shader::impl::ConvertSPIRVToShaderPassBase<ConvertSPIRVToShader> {
  LogicalResult initialize(MLIRContext *context) override {
    RewritePatternSet set(context);
    populatePatterns(set);
    patterns = std::make_shared<Patterns>(std::move(set));
    return success();
  }

  void runOnOperation() override {
    if (failed(unwrap(getOperation())) ||
        failed(Converter(getOperation(), patterns->applicator).convertModule()))
      signalPassFailure();
  }

  std::shared_ptr<Patterns> patterns;
};
} // namespace
