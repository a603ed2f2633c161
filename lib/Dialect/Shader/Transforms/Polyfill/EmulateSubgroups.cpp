//===- EmulateSubgroups.cpp - Subgroups of one invocation -----------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Polyfill.h"
#include "ShaderDialect/Dialect/Shader/Transforms/Utils.h"

namespace mlir::shader {
#define GEN_PASS_DEF_EMULATESUBGROUPSPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

static Value makeBallot(ShaderBuilder &b, Value bit) {
  return b.construct(b.getUIntType(4), {b.convert(bit, b.getUIntType()),
                                        b.zero(b.getUIntType(3))});
}

static Value lower(ShaderBuilder &b, IntrinsicOp op) {
  using enum Intrinsic;
  Value x = op.getNumOperands() ? op.getOperand(0) : Value();
  auto getOwnBit = [&] { return b.bitAnd(b.extract(x, 0), b.u32(1)); };
  switch (op.getKind()) {
  case SubgroupElect:
  case SubgroupAllEqual:
    return b.boolean(true);
  case SubgroupAll:
  case SubgroupAny:
  case SubgroupBroadcast:
  case SubgroupBroadcastFirst:
  case SubgroupShuffle:
  case SubgroupShuffleXor:
  case SubgroupShuffleUp:
  case SubgroupShuffleDown:
  case SubgroupRotate:
  case SubgroupClusteredRotate:
    return x;
  case SubgroupBallot:
    return makeBallot(b, x);
  case SubgroupInverseBallot:
  case SubgroupBallotBitExtract:
    return b.compare(Predicate::NE, getOwnBit(), b.u32(0));
  case SubgroupBallotBitCount:
  case SubgroupBallotInclusiveBitCount:
    return getOwnBit();
  case SubgroupBallotExclusiveBitCount:
  case SubgroupBallotFindLsb:
  case SubgroupBallotFindMsb:
    return b.u32(0);
  default:
    return {};
  }
}

static Value lower(ShaderBuilder &b, SubgroupReduceOp op) {
  return op.getScan() == Scan::Exclusive
             ? b.identity(op.getCombiner(), op.getType())
             : op.getValue();
}

/// No other invocation is waited for, but wider scopes still want their order.
static Rewritten lower(ShaderBuilder &b, BarrierOp op) {
  if (op.getExecution() != Scope::Subgroup)
    return {};
  if (op.getScope() != Scope::Subgroup)
    FenceOp::create(b, op.getScope(), op.getSemantics());
  return Rewritten::erased();
}

static Rewritten lower(ShaderBuilder &, FenceOp op) {
  return op.getScope() == Scope::Subgroup ? Rewritten::erased() : Rewritten();
}

void shader::populateLoneInvocationPatterns(RewritePatternSet &patterns) {
  addRule<IntrinsicOp, SubgroupReduceOp, BarrierOp, FenceOp>(
      patterns, [](ShaderBuilder &b, auto op) { return lower(b, op); });
}

static Value compute(Program &program, ShaderBuilder &b, Builtin builtin) {
  using enum Builtin;
  if (builtin == SubgroupId)
    return program.readBuiltin(b, LocalInvocationIndex);
  if (builtin == NumSubgroups) {
    Value size = program.readBuiltin(b, WorkgroupSize, b.getUIntType(3)),
          count = b.extract(size, 0);
    for (unsigned axis : {1, 2})
      count = b.mul(count, b.extract(size, axis));
    return count;
  }
  if (builtin == SubgroupSize || builtin == SubgroupLocalInvocationId)
    return b.u32(builtin == SubgroupSize);
  return makeBallot(
      b, b.u32(builtin != SubgroupGtMask && builtin != SubgroupLtMask));
}

namespace {
struct EmulateSubgroups
    : PatternPass<shader::impl::EmulateSubgroupsPassBase<EmulateSubgroups>,
                  populateLoneInvocationPatterns> {
  void runOnOperation() override {
    using enum Builtin;
    FailureOr<Program> program = Program::get(getOperation());
    if (failed(program))
      return signalPassFailure();
    PatternPass::runOnOperation();
    for (Builtin builtin : {SubgroupSize, SubgroupLocalInvocationId, SubgroupId,
                            NumSubgroups, SubgroupEqMask, SubgroupGeMask,
                            SubgroupGtMask, SubgroupLeMask, SubgroupLtMask})
      program->replaceInput(builtin, [&](ShaderBuilder &b, Type) {
        return compute(*program, b, builtin);
      });
    if (failed(propagateTypes(*program)))
      signalPassFailure();
  }
};
} // namespace
