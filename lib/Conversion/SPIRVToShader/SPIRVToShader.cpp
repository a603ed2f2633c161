//===- SPIRVToShader.cpp - The conversion pass ----------------------------===//

#include "Patterns.h"
#include "ShaderDialect/Conversion/SPIRVToShader/Passes.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Verify.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"
#include "mlir/Pass/PassManager.h"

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

Converter::Converter(ModuleOp module, Patterns &patterns)
    : PatternRewriter(module.getContext()),
      b(module.getLoc(), module.getContext()), module(module),
      patterns(patterns) {}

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

static bool takesImage(spirv::FuncOp function) {
  return llvm::any_of(function.getArgumentTypes(), [](Type type) {
    auto pointer = dyn_cast<spirv::PointerType>(type);
    return pointer && isa<spirv::ImageType>(pointer.getPointeeType());
  });
}

/// glslang passes a plain image for a parameter that it declares as a depth
/// image. Vulkan ignores that flag, so such a module does without it.
static bool confusesDepth(ModuleOp module) {
  DenseMap<StringAttr, FunctionType> callees;
  for (auto function : module.getOps<spirv::FuncOp>())
    if (takesImage(function))
      callees[function.getSymNameAttr()] = function.getFunctionType();
  bool differs = false;
  if (!callees.empty())
    module.walk([&](spirv::FunctionCallOp call) {
      FunctionType type = callees.lookup(call.getCalleeAttr().getAttr());
      differs |= type && type.getInputs() != call.getArguments().getTypes();
    });
  return differs;
}

LogicalResult Converter::convertModule() {
  ignoresDepth = confusesDepth(module);
  SmallVector<Operation *, 32> sources;
  for (Operation &op : module.getOps()) {
    if (isa_and_nonnull<spirv::SPIRVDialect, spirv_ext::SPIRVExtDialect>(
            op.getDialect()))
      sources.push_back(&op);
    if (auto mode = dyn_cast<spirv::ExecutionModeOp>(op))
      modes[mode.getFnAttr()].push_back(mode);
    if (auto function = dyn_cast<spirv::FuncOp>(op))
      for (unsigned index : llvm::seq(function.getNumArguments()))
        if (function.getArgAttr(index, spirv_ext::SPIRVExtDialect::kCoherent))
          coherentParameters.insert({function.getSymNameAttr(), index});
  }
  if (Attribute mark = module->removeDiscardableAttr(
          spirv_ext::SPIRVExtDialect::kSkipsPrimitives))
    module->setDiscardableAttr(kSkipsPrimitives, mark);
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
    eraseInOrder(op);
  return success();
}

SPIRVConversion::SPIRVConversion(MLIRContext *context)
    : patterns(std::make_unique<Patterns>()) {
  context->loadDialect<ShaderDialect, spirv_ext::SPIRVExtDialect>();
}

SPIRVConversion::~SPIRVConversion() = default;

/// Gives a value to all that would be poison, which leaves nothing to freeze.
static LogicalResult defineValues(ModuleOp module) {
  if (failed(verifyOps(module)))
    return failure();
  PassManager passes(module.getContext());
  passes.enableVerifier(false);
  passes.addPass(createZeroMemoryPass({.workgroup = false}));
  passes.addPass(createGuardArithmeticPass());
  return passes.run(module);
}

LogicalResult SPIRVConversion::run(ModuleOp module) {
  if (failed(unwrap(module)))
    return failure();
  Converter converter(module, *patterns);
  if (failed(converter.convertModule()))
    return failure();
  return converter.needsDefinedValues ? defineValues(module) : success();
}

namespace {
struct ConvertSPIRVToShader
    : shader::impl::ConvertSPIRVToShaderPassBase<ConvertSPIRVToShader> {
  void runOnOperation() override {
    if (failed(SPIRVConversion(&getContext()).run(getOperation())))
      signalPassFailure();
  }
};
} // namespace
