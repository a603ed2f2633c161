//===- GuardIndices.cpp - Keep indices within their arrays ----------------===//
//
//   a[i]            becomes   a[min(uint(i), N - 1)]
//   buffer.a[i]     becomes   i < length ? buffer.a[i] : 0
//
//===----------------------------------------------------------------------===//

#include "PointerBounds.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"

namespace mlir::shader {
#define GEN_PASS_DEF_GUARDINDICESPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

namespace {
class IndexClamper {
public:
  IndexClamper(Program &program, DescriptorCounter countDescriptors)
      : program(program), ranges(program.getModule(), RangeAnalysis::Untrusted),
        countDescriptors(countDescriptors) {}

  LogicalResult visit(Operation *op);

private:
  void clamp(OpOperand &index, Type indexed);
  LogicalResult clamp(ElementOp element);
  LogicalResult clampDescriptor(ElementOp element, VariableOpInterface array);
  void clampVertex(ElementOp element, InterfaceOp variable);
  void clampMeshOutputs(IntrinsicOp op);

  Program &program;
  RangeAnalysis ranges;
  DescriptorCounter countDescriptors;
};
} // namespace

void IndexClamper::clamp(OpOperand &index, Type indexed) {
  unsigned count = std::max(getPartCount(indexed), 1u);
  if (ranges.get(index.get()).isWithin(0, count - 1))
    return;
  ShaderBuilder b(index.getOwner());
  auto array = dyn_cast<ArrayType>(indexed);
  index.set(clampIndex(b, index.get(), array ? b.length(array) : b.u32(count)));
}

LogicalResult IndexClamper::clampDescriptor(ElementOp element,
                                            VariableOpInterface array) {
  auto resource = dyn_cast_or_null<ResourceOp>(array.getOperation());
  if (!resource || !countDescriptors)
    return emitError(element.getLoc(), "cannot guard an unsized array of "
                                       "resources whose length is not known");
  if (getConstantInt(element.getIndex()) == 0)
    return success();
  ShaderBuilder b(element);
  element.getIndexMutable().set(
      clampIndex(b, element.getIndex(), countDescriptors(b, resource)));
  return success();
}

/// A patch may have fewer vertices than its arrays declare.
void IndexClamper::clampVertex(ElementOp element, InterfaceOp variable) {
  Stage stage = program.getStage();
  if ((stage != Stage::TessControl && stage != Stage::TessEval) ||
      variable.getSpace() != Space::Input ||
      getConstantInt(element.getIndex()) == 0)
    return;
  auto leaves = getLeaves(getPort(variable), stage, Space::Input);
  if (leaves.empty() || !leaves.front().vertices)
    return;
  ShaderBuilder b(element);
  Value count = readCount(program, b, Builtin::PatchVertices);
  element.getIndexMutable().set(clampIndex(b, element.getIndex(), count));
}

LogicalResult IndexClamper::clamp(ElementOp element) {
  Type indexed = getPointee(element.getBase());
  auto address = element.getBase().getDefiningOp<AddressOfOp>();
  VariableOpInterface variable =
      address ? program.getVariable(address) : nullptr;
  if (auto array = dyn_cast<ArrayType>(indexed); array && array.isRuntime())
    return variable || getSpace(element) == Space::Handle
               ? clampDescriptor(element, variable)
               : success();
  clamp(element.getIndexMutable(), indexed);
  if (auto io = dyn_cast_or_null<InterfaceOp>(variable.getOperation()))
    clampVertex(element, io);
  return success();
}

void IndexClamper::clampMeshOutputs(IntrinsicOp op) {
  ModelAttr model = program.getEntryPoint().getModel();
  uint32_t limits[] = {model.getOutputVertices(), model.getOutputPrimitives()};
  ShaderBuilder b(op);
  for (auto [count, limit] : llvm::zip(op->getOpOperands(), limits))
    if (!ranges.get(count.get()).isWithin(0, limit))
      count.set(b.intrinsic(Intrinsic::Min, {count.get(), b.u32(limit)}));
}

LogicalResult IndexClamper::visit(Operation *op) {
  if (auto element = dyn_cast<ElementOp>(op))
    return clamp(element);
  TypeSwitch<Operation *>(op)
      .Case<ExtractDynamicOp, InsertDynamicOp>([&](auto access) {
        clamp(access.getIndexMutable(), access.getVector().getType());
      })
      .Case([&](IntrinsicOp intrinsic) {
        if (intrinsic.getKind() == Intrinsic::SetMeshOutputs)
          clampMeshOutputs(intrinsic);
      });
  return success();
}

/// A literal index can miss an array whose length is specialised, and only an
/// index into memory can be clamped.
template <typename Op>
static void indexInMemory(Op op) {
  auto array = dyn_cast<ArrayType>(op.getComposite().getType());
  if (!array || !array.getCountSymbol() || !op.getIndex() ||
      !op->template getParentOfType<FuncOp>())
    return;
  ShaderBuilder b(op);
  Value copy = b.var(array, op.getComposite());
  Value element = b.part(copy, op.getIndex());
  if (isa<InsertOp>(op))
    b.store(element, op->getOperand(0));
  replaceOp(op, b.load(isa<InsertOp>(op) ? copy : element));
}

static bool isAccess(Operation *op) {
  return isa<LoadOp, StoreOp, AtomicOp>(op);
}

static bool usesAddress(Operation *op) {
  if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
    return intrinsic.getKind() == Intrinsic::SceneAt;
  return isAccess(op) && getSpace(op->getOperand(0)) == Space::Physical;
}

LogicalResult shader::guardIndices(Program &program, bool allowPhysicalPointers,
                                   DescriptorCounter countDescriptors) {
  ModuleOp module = program.getModule();
  forEachOp(module, [](Operation *op) {
    TypeSwitch<Operation *>(op).Case<ExtractOp, InsertOp>(
        [](auto access) { indexInMemory(access); });
  });
  SmallVector<Operation *> ops;
  forEachOp(module, [&](Operation *op) { ops.push_back(op); });
  if (auto *unsafe = llvm::find_if(ops, usesAddress);
      unsafe != ops.end() && !allowPhysicalPointers)
    return emitError((*unsafe)->getLoc(),
                     "cannot guard a buffer device address; "
                     "--robust-allow-physical-pointers leaves it unguarded");

  IndexClamper clamper(program, countDescriptors);
  for (Operation *op : ops)
    if (failed(clamper.visit(op)))
      return failure();

  PointerBounds bounds(program);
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
struct GuardIndices
    : ProgramPass<shader::impl::GuardIndicesPassBase<GuardIndices>> {
  using Base::Base;

  LogicalResult run(Program &program) override {
    return guardIndices(program, allowPhysicalPointers);
  }
};
} // namespace
