//===- LowerExits.cpp - Demote to transparent black -----------------------===//

#include "Lowering.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_LOWEREXITSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

namespace {
struct LowerExits : ProgramPass<sksl::impl::LowerExitsPassBase<LowerExits>> {
  LogicalResult run(Program &program) override {
    GlobalOp flag;
    for (IntrinsicOp op : collectOps<IntrinsicOp>(program.getModule())) {
      if (op.getKind() != Intrinsic::Demote &&
          op.getKind() != Intrinsic::IsHelper)
        continue;
      if (!flag)
        flag = program.createFlag("transparent");
      ShaderBuilder b(op);
      Value address = b.address(flag);
      if (op.getKind() == Intrinsic::IsHelper) {
        replaceOp(op, b.load(address));
      } else {
        b.store(address, b.boolean(true));
        op.erase();
      }
    }
    if (!flag)
      return success();

    Operation *exit = &program.getEntryFunction().getBody()->back();
    ShaderBuilder b(exit);
    for (OpOperand &color : exit->getOpOperands()) {
      Value isTransparent = b.load(b.address(flag));
      color.set(
          b.select(isTransparent, b.zero(color.get().getType()), color.get()));
    }
    return success();
  }
};
} // namespace
