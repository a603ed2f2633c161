//===- AdjustPosition.cpp - Convert between clip spaces -------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h"
#include "ShaderDialect/Dialect/Shader/Transforms/ProgramPass.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Transforms.h"

namespace mlir::shader {
#define GEN_PASS_DEF_ADJUSTPOSITIONPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

void shader::adjustPosition(ShaderBuilder &b, Value pointer, bool flipY,
                            bool depthFromZero) {
  if (depthFromZero) {
    Value z = b.part(pointer, 2), depth = b.load(z);
    Value sum = b.add(depth, b.load(b.part(pointer, 3)));
    b.store(z, b.mul(sum, b.real(b.getF32Type(), 0.5)));
  }
  if (flipY) {
    Value y = b.part(pointer, 1);
    b.store(y, b.neg(b.load(y)));
  }
}

namespace {
struct AdjustPosition
    : ProgramPass<shader::impl::AdjustPositionPassBase<AdjustPosition>> {
  using Base::Base;

  LogicalResult run(Program &program) override {
    InterfaceOp position =
        program.findBuiltin(Builtin::Position, Space::Output);
    if (!position || program.getStage() == Stage::TessControl)
      return success();
    if (isa<ArrayType>(position.getType()))
      return emitError(position.getLoc(),
                       "expected one position, found an array");
    auto adjust = [&](ShaderBuilder b) {
      Value pointer = b.address(position);
      adjustPosition(b, pointer, flipY, depthFromZero);
      if (!depthFromMinusOne)
        return;
      Value z = b.part(pointer, 2), depth = b.load(z);
      Value twice = b.mul(depth, b.real(b.getF32Type(), 2));
      b.store(z, b.sub(twice, b.load(b.part(pointer, 3))));
    };
    if (program.getStage() != Stage::Geometry) {
      adjust(program.getEpilogue());
      return success();
    }
    for (IntrinsicOp op : collectOps<IntrinsicOp>(program.getModule()))
      if (op.getKind() == Intrinsic::EmitVertex ||
          op.getKind() == Intrinsic::EmitStreamVertex)
        adjust(ShaderBuilder(op));
    return success();
  }
};
} // namespace
