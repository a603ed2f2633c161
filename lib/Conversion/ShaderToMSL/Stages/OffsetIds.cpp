//===- OffsetIds.cpp - Ids that start elsewhere than in Metal -------------===//

#include "Lowering.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_OFFSETIDSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static void addDispatchBase(Lowering &lowering) {
  ArgumentOp origin;
  for (Builtin builtin : {Builtin::WorkgroupId, Builtin::GlobalInvocationId})
    lowering.replaceInput(builtin, [&](ShaderBuilder &b, Type) {
      Type type = b.getUIntType(3);
      if (!origin)
        origin = lowering.createArgument(Space::Input, "spvDispatchBase", type,
                                         "grid_origin");
      Value id = lowering.readBuiltin(b, builtin, type),
            base = b.load(b.address(origin));
      if (builtin == Builtin::GlobalInvocationId)
        base =
            b.mul(base, lowering.readBuiltin(b, Builtin::WorkgroupSize, type));
      return b.add(id, base);
    });
}

static void subtractBase(Lowering &lowering, Builtin index, Builtin base) {
  lowering.replaceInput(index, [&](ShaderBuilder &b, Type) {
    Value own = lowering.readBuiltin(b, index);
    return b.sub(own, lowering.readBuiltin(b, base));
  });
}

namespace {
struct OffsetIds : LoweringPass<msl::impl::OffsetIdsPassBase<OffsetIds>> {
  void runOn(Lowering &lowering) override {
    if (lowering.getStage() == Stage::Compute && lowering.options.dispatchBase)
      addDispatchBase(lowering);
    if (lowering.getStage() == Stage::Vertex &&
        lowering.options.baseIndexZero) {
      subtractBase(lowering, Builtin::VertexIndex, Builtin::BaseVertex);
      subtractBase(lowering, Builtin::InstanceIndex, Builtin::BaseInstance);
    }
    lowering.check(propagateTypes(lowering));
  }
};
} // namespace
