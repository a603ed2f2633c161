//===- FitTessControl.cpp - GLSL's rules for a control stage --------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/StageIO.h"

namespace mlir::shader::glsl {
#define GEN_PASS_DEF_FITTESSCONTROLPASS
#include "ShaderDialect/Conversion/ShaderToGLSL/Passes.h.inc"
} // namespace mlir::shader::glsl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::glsl;

namespace {
/// Tells which values are copies of the invocation's index.
struct InvocationIds {
  bool contains(Value value, unsigned depth = 0) {
    constexpr unsigned kMaxDepth = 64;
    if (!known.contains(value)) {
      bool isCopy = depth < kMaxDepth && trace(value, depth);
      known[value] = isCopy;
    }
    return known[value];
  }
  bool trace(Value value, unsigned depth);

  Lowering &lowering;
  CallMap calls = collectCalls(lowering.getModule());
  DenseMap<Value, bool> known = DenseMap<Value, bool>();
};
} // namespace

bool InvocationIds::trace(Value value, unsigned depth) {
  auto follow = [&](Value source) {
    return source && contains(source, depth + 1);
  };
  Operation *op = value.getDefiningOp();
  if (!op) {
    auto function = dyn_cast<FuncOp>(value.getParentBlock()->getParentOp());
    return function &&
           !(isa<PointerType>(value.getType()) &&
             mayBeWritten(value, &lowering)) &&
           llvm::all_of(calls.lookup(function.getSymNameAttr()),
                        [&](CallOp call) {
                          return follow(call.getOperand(
                              cast<BlockArgument>(value).getArgNumber()));
                        });
  }
  if (auto address = dyn_cast<AddressOfOp>(op)) {
    auto input = lowering.lookup<InterfaceOp>(address.getVariableAttr());
    return input && input.getIoAttr().getBuiltin() == Builtin::InvocationId;
  }
  if (auto variable = dyn_cast<VarOp>(op))
    return !mayBeWritten(variable, &lowering) && follow(variable.getInit());
  return isa<LoadOp, BitcastOp, ConvertOp>(op) && follow(op->getOperand(0));
}

/// GLSL wants to see `gl_InvocationID` itself in each write, and each barrier
/// in `main` itself.
static void fitTessControl(Lowering &lowering) {
  InvocationIds ids{lowering};
  FuncOp entry = lowering.getEntryFunction();
  bool mayHaveReturned = false;
  forEachOp(lowering.getModule(), [&](Operation *op) {
    mayHaveReturned |= isa<ReturnOp>(op) && entry->isAncestor(op);
    if (isa<BarrierOp>(op) && (mayHaveReturned || op->getParentOp() != entry))
      lowering.refuse(op->getLoc(), "GLSL allows a tessellation barrier only "
                                    "directly in main, before any return");
    auto store = dyn_cast<StoreOp>(op);
    if (!store || getSpace(store.getPointer()) != Space::Output)
      return;
    auto address =
        getRootPointer(store.getPointer()).getDefiningOp<AddressOfOp>();
    if (!hasVertices(lowering.lookup<InterfaceOp>(address.getVariableAttr()),
                     Stage::TessControl))
      return;
    Operation *vertex = getAccessPath(store.getPointer()).front();
    if (!ids.contains(vertex->getOperand(1)))
      return lowering.refuse(op->getLoc(),
                             "GLSL lets an invocation write only its own "
                             "vertex; index it by InvocationId");
    ShaderBuilder b(vertex);
    vertex->setOperand(
        1, lowering.readBuiltin(b, Builtin::InvocationId, b.getSIntType()));
  });
}

namespace {
struct FitTessControl
    : LoweringPass<glsl::impl::FitTessControlPassBase<FitTessControl>> {
  void runOn(Lowering &lowering) override {
    if (lowering.getStage() == Stage::TessControl)
      fitTessControl(lowering);
  }
};
} // namespace
