//===- MatchFormats.cpp - Inputs of the types that the host gives ---------===//

#include "StageRecords.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_MATCHFORMATSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// Only an input can be interpolated, so this cannot go through a copy.
static void interpolateInstead(Lowering &lowering, InterfaceOp input,
                               InterfaceOp wide) {
  for (IntrinsicOp op : collectOps<IntrinsicOp>(lowering.getModule())) {
    if (!isInterpolation(op))
      continue;
    auto element = op.getOperand(0).getDefiningOp<ElementOp>();
    Value whole = element ? element.getBase() : op.getOperand(0);
    auto address = whole.getDefiningOp<AddressOfOp>();
    if (!address || lowering.getVariable(address) != input)
      continue;
    ShaderBuilder b(op);
    Value pointer = b.address(wide);
    Operation *copy = b.clone(*op);
    copy->setOperand(0, pointer);
    Value value = copy->getResult(0);
    value.setType(wide.getType());
    if (element)
      value = ExtractDynamicOp::create(b, op->getResult(0).getType(), value,
                                       element.getIndex());
    replaceOp(op, b.slice(value, 0, getWidth(op->getResult(0).getType())));
  }
}

static void retype(Lowering &lowering, InterfaceOp input, Type given) {
  auto wide = lowering.createVariable<InterfaceOp>(
      input, Space::Input, input.getSourceName(), given);
  wide.setIoAttr(input.getIoAttr());
  wide.setDebugName(input.getSourceName());
  interpolateInstead(lowering, input, wide);
  GlobalOp copy = lowering.makePrivate(input);
  ShaderBuilder b = lowering.getPrologue();
  Value value = b.slice(b.load(b.address(wide)), 0, getWidth(copy.getType()));
  b.store(b.address(copy), b.convert(value, copy.getType()));
}

namespace {
struct MatchFormats
    : LoweringPass<msl::impl::MatchFormatsPassBase<MatchFormats>> {
  void runOn(Lowering &lowering) override {
    if (lowering.options.formats.empty())
      return;
    SmallVector<InterfaceOp> inputs;
    // Where several share a location, each says only what it takes.
    llvm::SmallDenseSet<uint32_t> shared;
    for (InterfaceOp input : lowering.getModule().getOps<InterfaceOp>()) {
      IOAttr io = input.getIoAttr();
      if (input.getSpace() != Space::Input || !io || !io.getLocation() ||
          !isNumericLike(input.getType()))
        continue;
      inputs.push_back(input);
      if (io.getComponent())
        shared.insert(*io.getLocation());
    }
    for (InterfaceOp input : inputs) {
      uint32_t location = *input.getIoAttr().getLocation();
      Type given = getGivenType(lowering, input.getLoc(), input.getType(),
                                location, Space::Input);
      if (shared.contains(location))
        given = withScalar(input.getType(), getScalarType(given));
      if (given != input.getType())
        retype(lowering, input, given);
    }
    lowering.check(propagateTypes(lowering));
  }
};
} // namespace
