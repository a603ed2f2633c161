//===- LowerExits.cpp - Replace discard and unreachable -------------------===//
//
// A discard sets a flag and returns, as does each caller that finds the flag
// set, and `main` then returns transparent black.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_LOWEREXITSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

namespace {
class ExitLowering {
public:
  explicit ExitLowering(Program &program) : program(program) {}

  void run() {
    for (FuncOp function : program.getModule().getOps<FuncOp>())
      forEachOp(function, [&](Operation *op) { lower(op, function); });
    if (!flag)
      return;
    Operation *exit = &program.getEntryFunction().getBody()->back();
    ShaderBuilder b(exit);
    for (OpOperand &color : exit->getOpOperands()) {
      Value discarded = b.load(getFlag(b));
      color.set(
          b.select(discarded, b.zero(color.get().getType()), color.get()));
    }
  }

private:
  Value getFlag(ShaderBuilder &b) {
    if (!flag) {
      flag = program.createVariable<GlobalOp>(
          program.getEntryPoint(), Space::Private, "discarded", b.getI1Type());
      flag.setInitializerAttr(b.getBoolAttr(false));
    }
    return AddressOfOp::create(b, flag);
  }

  void discard(ShaderBuilder &b) {
    emitWarning(b.getLoc(),
                "SkSL has no discard; the pixel becomes transparent "
                "black, which only source-over blending ignores");
    Value pointer = getFlag(b);
    b.store(pointer, b.boolean(true));
  }

  /// Returns after `op` if it discarded. A continuing region cannot, so the
  /// loops around it end first.
  void leaveAfter(Operation *op, FuncOp function) {
    ShaderBuilder b(op);
    while (isInContinuing(op)) {
      auto loop = op->getParentOfType<LoopOp>();
      b.setInsertionPointToStart(&loop.getBody().front());
      b.ifThen(b.load(getFlag(b)), [&] { BreakOp::create(b); });
      op = loop;
    }
    b.setInsertionPointAfter(op);
    b.ifThen(b.load(getFlag(b)), [&] { returnAnything(b, function); });
  }

  void lower(Operation *op, FuncOp function) {
    ShaderBuilder b(op);
    auto intrinsic = dyn_cast<IntrinsicOp>(op);
    if (isa<DiscardOp>(op)) {
      discard(b);
      returnAnything(b, function);
      discarding.insert(function.getSymNameAttr());
      op->erase();
    } else if (isa<UnreachableOp>(op)) {
      if (op->getParentOp() == function)
        returnAnything(b, function);
      else
        YieldOp::create(b);
      op->erase();
    } else if (intrinsic && intrinsic.getKind() == Intrinsic::Demote) {
      discard(b);
      op->erase();
    } else if (intrinsic && intrinsic.getKind() == Intrinsic::IsHelper) {
      replaceOp(op, b.load(getFlag(b)));
    } else if (auto call = dyn_cast<CallOp>(op);
               call && discarding.contains(call.getCalleeAttr().getAttr())) {
      discarding.insert(function.getSymNameAttr());
      if (function != program.getEntryFunction())
        leaveAfter(op, function);
    }
  }

  Program &program;
  GlobalOp flag;
  DenseSet<StringAttr> discarding;
};

struct LowerExits : ProgramPass<sksl::impl::LowerExitsPassBase<LowerExits>> {
  LogicalResult run(Program &program) override {
    ExitLowering(program).run();
    return success();
  }
};
} // namespace
