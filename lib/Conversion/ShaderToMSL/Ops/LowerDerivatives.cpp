//===- LowerDerivatives.cpp - Derivatives outside fragment functions ------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERDERIVATIVESPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

/// The position in the workgroup that makes four threads in a row a square.
static Value getSquareId(Lowering &lowering, ShaderBuilder &b, Value size) {
  Value index = lowering.readBuiltin(b, Builtin::LocalInvocationIndex);
  Value one = b.u32(1), two = b.u32(2);
  Value quad = b.shr(index, two), across = b.shr(b.extract(size, 0), one);
  Value left = b.mul(b.rem(quad, across), two);
  Value x = b.add(left, b.bitAnd(index, one));
  Value top = b.mul(b.div(quad, across), two);
  Value row = b.add(top, b.bitAnd(b.shr(index, one), one));
  Value height = b.extract(size, 1);
  return b.construct(size.getType(),
                     {x, b.rem(row, height), b.div(row, height)});
}

/// Metal's quads are four threads in a row, and a stage may run its invocations
/// on threads in any order.
static void numberInSquares(Lowering &lowering) {
  using enum Builtin;
  SmallVector<std::pair<GlobalOp, Builtin>> ids;
  for (InterfaceOp input :
       llvm::to_vector(lowering.getModule().getOps<InterfaceOp>())) {
    std::optional<Builtin> builtin =
        input.getIoAttr() ? input.getIoAttr().getBuiltin() : std::nullopt;
    if (llvm::is_contained(
            {LocalInvocationId, GlobalInvocationId, LocalInvocationIndex},
            builtin))
      ids.emplace_back(lowering.makePrivate(input), *builtin);
  }
  if (ids.empty())
    return;

  ShaderBuilder b = lowering.getPrologue();
  auto read = [&](Builtin builtin) {
    return lowering.readBuiltin(b, builtin, b.getUIntType(3));
  };
  Value size = read(WorkgroupSize), local = getSquareId(lowering, b, size);
  for (auto [variable, builtin] : ids) {
    Value id = local;
    if (builtin == GlobalInvocationId) {
      id = b.add(b.mul(read(WorkgroupId), size), local);
    } else if (builtin == LocalInvocationIndex) {
      id = b.extract(local, 2);
      for (unsigned axis : {1, 0}) {
        id = b.mul(id, b.extract(size, axis));
        id = b.add(id, b.extract(local, axis));
      }
    }
    id = b.convert(id, variable.getType());
    b.store(b.address(variable), id);
  }
  lowering.check(propagateTypes(lowering));
}

/// The change of `value` along `axis` within the quad.
static Value derive(Lowering &lowering, ShaderBuilder &b, Value value,
                    unsigned axis) {
  Value index = lowering.readBuiltin(b, Builtin::LocalInvocationIndex);
  return lowering.callHelper(
      b, axis ? StringLiteral("quadDfdy value index") : "quadDfdx value index",
      {value, index}, [&](ShaderBuilder &b, ValueRange x) {
        Value other = b.intrinsic(Intrinsic::QuadSwap, {x[0], b.u32(axis)});
        Value place = b.bitAnd(x[1], b.u32(1 << axis));
        Value isFirst = b.compare(Predicate::EQ, place, b.u32(0));
        Value change = b.sub(other, x[0]);
        return b.select(isFirst, change, b.neg(change));
      });
}

static Value lower(Lowering &lowering, ShaderBuilder &b, IntrinsicOp op) {
  using enum Intrinsic;
  Intrinsic kind = op.getKind();
  if (kind == ImageLod) {
    lowering.refuse(op.getLoc())
        << "Metal tells the level of detail only to a fragment function";
    return {};
  }
  auto along = [&](unsigned axis) {
    return derive(lowering, b, op.getOperand(0), axis);
  };
  if (llvm::is_contained({Dpdx, DpdxFine, DpdxCoarse}, kind))
    return along(0);
  if (llvm::is_contained({Dpdy, DpdyFine, DpdyCoarse}, kind))
    return along(1);
  Value across = b.intrinsic(Abs, along(0));
  return b.add(across, b.intrinsic(Abs, along(1)));
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, SampleOp sample) {
  unsigned rank = sample.getImage().getType().getImage().getRank();
  // Metal's 1D textures have one level.
  if (rank == 1) {
    sample.getBiasMutable().clear();
    sample.getLodMutable().assign(b.real(b.getF32Type(), 0));
    return Rewritten::inPlace();
  }
  Value coordinate = b.slice(sample.getCoordinate(), 0, rank);
  // Doubling the gradients adds 1 to the level.
  Value scale;
  if (Value bias = sample.getBias())
    scale = b.intrinsic(Intrinsic::Exp2,
                        b.convert(bias, getScalarType(coordinate.getType())));
  auto getGradient = [&](unsigned axis) {
    Value change = derive(lowering, b, coordinate, axis);
    return scale ? b.mul(change, scale) : change;
  };
  sample.getBiasMutable().clear();
  sample.getDxMutable().assign(getGradient(0));
  sample.getDyMutable().assign(getGradient(1));
  return Rewritten::inPlace();
}

void msl::populateDerivativePatterns(RewritePatternSet &patterns,
                                     ModuleState<Lowering> lowering) {
  addRule<IntrinsicOp, SampleOp>(patterns, [=](ShaderBuilder &b, auto op) {
    return takesDerivatives(op) ? lower(*lowering, b, op) : Rewritten();
  });
}

namespace {
struct LowerDerivatives
    : LoweringPatternPass<msl::impl::LowerDerivativesPassBase<LowerDerivatives>,
                          populateDerivativePatterns> {
  void runOn(Lowering &lowering) override {
    ModelAttr model = lowering.getEntryPoint().getModel();
    bool isInSquares = model.has(Mode::DerivativeGroupQuads);
    if (!(getStageBit(model.getStage()) & kWorkgroupStages) ||
        !(isInSquares || model.has(Mode::DerivativeGroupLinear)))
      return;
    // A workgroup that is two wide has its squares in a row already.
    auto size = dyn_cast_or_null<DenseI32ArrayAttr>(model.getWorkgroupSize());
    if (isInSquares && !(size && size[0] == 2))
      numberInSquares(lowering);
    LoweringPatternPass::runOn(lowering);
  }
};
} // namespace
