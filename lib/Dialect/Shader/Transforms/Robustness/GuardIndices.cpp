//===- GuardIndices.cpp - Keep indices within their arrays ----------------===//
//
//   a[i]            becomes   a[min(uint(i), N - 1)]
//   buffer.a[i]     becomes   i < length ? buffer.a[i] : 0
//
//===----------------------------------------------------------------------===//

#include "PointerBounds.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"

namespace mlir::shader {
#define GEN_PASS_DEF_GUARDINDICESPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

static Rewritten clamp(RangeAnalysis &ranges, ShaderBuilder &b,
                       OpOperand &index, Type indexed) {
  unsigned count = std::max(getPartCount(indexed), 1u);
  if (ranges.get(index.get()).isWithin(0, count - 1))
    return {};
  auto array = dyn_cast<ArrayType>(indexed);
  index.set(clampIndex(b, index.get(), array ? b.length(array) : b.u32(count)));
  return Rewritten::inPlace();
}

static Value getMatrixLength(ShaderBuilder &b, CooperativeMatrixType matrix) {
  return MatrixLengthOp::create(b, b.getUIntType(), matrix);
}

static Rewritten guardElement(RangeAnalysis &ranges, ShaderBuilder &b,
                              ElementOp element) {
  Value base = element.getBase();
  if (auto matrix = dyn_cast<CooperativeMatrixType>(getPointee(base))) {
    element.getIndexMutable().set(
        clampIndex(b, element.getIndex(), getMatrixLength(b, matrix)));
    return Rewritten::inPlace();
  }
  auto array = dyn_cast<ArrayType>(getPointee(base));
  if (!array || !array.isRuntime())
    return clamp(ranges, b, element.getIndexMutable(), getPointee(base));
  bool holdsResources =
      base.getDefiningOp<AddressOfOp>() || getSpace(base) == Space::Handle;
  if (!holdsResources || getConstantInt(element.getIndex()) == 0)
    return {};
  element.getIndexMutable().set(clampIndex(
      b, element.getIndex(), ArrayLengthOp::create(b, b.getUIntType(), base)));
  return Rewritten::inPlace();
}

/// A literal index can miss an array whose length is specialised, and only an
/// index into memory can be clamped.
template <typename Op>
static Rewritten indexInMemory(GuardState &state, ShaderBuilder &b, Op op) {
  Type type = op.getComposite().getType();
  auto array = dyn_cast<ArrayType>(type);
  auto matrix = dyn_cast<CooperativeMatrixType>(type);
  if (!(array ? bool(array.getCountSymbol()) : bool(matrix)) ||
      !op.getIndex() || !op->template getParentOfType<FuncOp>())
    return {};
  Value copy = b.var(type, op.getComposite());
  Value index = b.u32(op.getIndex());
  Value length = array ? b.length(array) : getMatrixLength(b, matrix);
  Value element = b.element(copy, clampIndex(b, index, length));
  state.markGuarded(element.getDefiningOp());
  if (isa<InsertOp>(op))
    b.store(element, op->getOperand(0));
  return b.load(isa<InsertOp>(op) ? copy : element);
}

void shader::populateIndexGuardPatterns(RewritePatternSet &patterns,
                                        ModuleState<GuardState> state) {
  addGuard<ElementOp>(patterns, state, guardElement);
  addGuard<ExtractOp>(patterns, state, indexInMemory<ExtractOp>);
  addGuard<InsertOp>(patterns, state, indexInMemory<InsertOp>);
  addGuard<ExtractDynamicOp, InsertDynamicOp>(
      patterns, state, [](GuardState &ranges, ShaderBuilder &b, auto op) {
        return clamp(ranges, b, op.getIndexMutable(), op.getVector().getType());
      });
}

/// The ops that have been clamped for a stage.
using Clamped = DenseSet<Operation *>;

static LogicalResult claim(Clamped &clamped, Operation *op) {
  if (clamped.insert(op).second)
    return success();
  return emitError(
      op->getLoc(),
      "cannot guard this for several entry points; choose one with --entry");
}

/// A patch may have fewer vertices than its arrays declare.
static LogicalResult clampVertices(StageScope &stage, Clamped &clamped) {
  for (const auto &[variable, addresses] : stage.reach.getVariables()) {
    auto input = dyn_cast<InterfaceOp>(variable);
    if (!input || input.getSpace() != Space::Input)
      continue;
    auto leaves =
        getLeaves(getPort(input), stage.entry.getStage(), Space::Input);
    if (leaves.empty() || !leaves.front().vertices)
      continue;
    for (AddressOfOp address : addresses) {
      for (Operation *user : address->getUsers()) {
        auto element = dyn_cast<ElementOp>(user);
        if (!element || getConstantInt(element.getIndex()) == 0)
          continue;
        if (failed(claim(clamped, element)))
          return failure();
        ShaderBuilder b(element);
        Value count = stage.readCount(b, Builtin::PatchVertices);
        element.getIndexMutable().set(clampIndex(b, element.getIndex(), count));
      }
    }
  }
  return success();
}

static LogicalResult clampMeshOutputs(StageScope &stage, RangeAnalysis &ranges,
                                      Clamped &clamped) {
  ModelAttr model = stage.entry.getModel();
  uint32_t limits[] = {model.getOutputVertices(), model.getOutputPrimitives()};
  for (FuncOp function : stage.reach.getFunctions()) {
    for (IntrinsicOp op : collectOps<IntrinsicOp>(function)) {
      if (op.getKind() != Intrinsic::SetMeshOutputs)
        continue;
      if (failed(claim(clamped, op)))
        return failure();
      ShaderBuilder b(op);
      for (auto [count, limit] : llvm::zip(op->getOpOperands(), limits))
        if (!ranges.get(count.get()).isWithin(0, limit))
          count.set(b.intrinsic(Intrinsic::Min, {count.get(), b.u32(limit)}));
    }
  }
  return success();
}

static LogicalResult clampForStages(ModuleSymbols &symbols,
                                    RangeAnalysis &ranges) {
  SymbolTable table(symbols.getModule());
  Clamped clamped;
  for (EntryPointOp entry : symbols.getModule().getOps<EntryPointOp>()) {
    StageScope stage(symbols, table, entry);
    bool readsPatch = entry.getStage() == Stage::TessControl ||
                      entry.getStage() == Stage::TessEval;
    if ((readsPatch && failed(clampVertices(stage, clamped))) ||
        (entry.getStage() == Stage::Mesh &&
         failed(clampMeshOutputs(stage, ranges, clamped))))
      return failure();
  }
  return success();
}

static bool isAccess(Operation *op) {
  return isa<LoadOp, StoreOp, AtomicOp>(op);
}

static bool usesAddress(Operation *op) {
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return intrinsic.getKind() == Intrinsic::SceneAt;
  return isAccess(op) && getSpace(op->getOperand(0)) == Space::Physical;
}

static LogicalResult guardAccesses(ModuleSymbols &symbols,
                                   ArrayRef<Operation *> ops) {
  PointerBounds bounds(symbols);
  SmallVector<std::pair<Operation *, Value>> guards;
  for (Operation *op : llvm::make_filter_range(ops, isAccess))
    if (Value isValid = bounds.getValidity(op->getOperand(0)))
      guards.emplace_back(op, isValid);
  if (failed(bounds.finish()))
    return failure();
  for (auto [op, isValid] : guards)
    runOnlyIf(op, isValid);
  return success();
}

namespace {
struct GuardIndices : shader::impl::GuardIndicesPassBase<GuardIndices> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    SmallVector<Operation *> ops;
    forEachOpOf<LoadOp, StoreOp, AtomicOp, IntrinsicOp, MatrixLoadOp,
                MatrixStoreOp>(module,
                               [&](Operation *op) { ops.push_back(op); });
    if (auto *unsafe =
            llvm::find_if(ops, llvm::IsaPred<MatrixLoadOp, MatrixStoreOp>);
        unsafe != ops.end()) {
      emitError((*unsafe)->getLoc(),
                "cannot guard the memory of a cooperative matrix");
      return signalPassFailure();
    }
    if (auto *unsafe = llvm::find_if(ops, usesAddress);
        unsafe != ops.end() && !allowPhysicalPointers) {
      emitError((*unsafe)->getLoc(),
                "cannot guard a buffer device address; "
                "--robust-allow-physical-pointers leaves it unguarded");
      return signalPassFailure();
    }
    GuardState state(module);
    walk.apply(module, state, populateIndexGuardPatterns);
    ModuleSymbols symbols(module);
    if (failed(clampForStages(symbols, state)) ||
        failed(guardAccesses(symbols, ops)))
      signalPassFailure();
  }

  PatternWalkWith<GuardState> walk;
};
} // namespace
