//===- LowerSubgroups.cpp - Subgroups as SIMD groups ----------------------===//

#include "Lowering.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERSUBGROUPSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
class SubgroupLowering {
public:
  SubgroupLowering(Lowering &lowering, ShaderBuilder &b)
      : lowering(lowering), b(b) {}

  Value lower(IntrinsicOp op);
  Value lower(SubgroupReduceOp op);

private:
  Value call(const Twine &name, Type result, ValueRange arguments) {
    return syntax::call(b, name.str(), result, arguments, Effect::Convergent)
        .getResult();
  }
  Value readBuiltin(Builtin builtin) {
    return lowering.readBuiltin(b, builtin);
  }
  Value getLane() { return readBuiltin(Builtin::SubgroupLocalInvocationId); }
  Type getMaskType() { return b.getIntegerType(64, /*isSigned=*/false); }
  Value toMask(Value ballot) {
    return b.bitcast(b.slice(ballot, 0, 2), getMaskType());
  }
  Value hasBit(Value mask, Value index);
  /// The two words of `ballot`, less the bits from `count` on. Below MSL 2.3 no
  /// function takes them as one.
  std::array<Value, 2> keepBelow(Value ballot, Value count);
  Value count(std::array<Value, 2> words) {
    Value low = b.intrinsic(Intrinsic::BitCount, words[0]);
    return b.add(low, b.intrinsic(Intrinsic::BitCount, words[1]));
  }
  Value findBit(Intrinsic kind, std::array<Value, 2> words);
  Value shuffle(Intrinsic kind, Value value, Value amount);
  void require(Feature feature);
  Value ballot(Value condition);
  /// Calls a function that moves a value between lanes, for any type.
  Value move(StringRef name, Value value, Value lane = {});
  Value combineByLoop(SubgroupReduceOp op);

  Lowering &lowering;
  ShaderBuilder &b;
};
} // namespace

Value SubgroupLowering::hasBit(Value mask, Value index) {
  Value bit = b.bitAnd(b.shr(mask, b.convert(index, getMaskType())),
                       b.integer(getMaskType(), 1));
  return b.compare(Predicate::NE, bit, b.zero(getMaskType()));
}

std::array<Value, 2> SubgroupLowering::keepBelow(Value ballot, Value count) {
  auto keep = [&](unsigned word, Value bits) {
    return b.intrinsic(Intrinsic::BitFieldExtract,
                       {b.extract(ballot, word), b.u32(0), bits});
  };
  Value low = b.intrinsic(Intrinsic::Min, {count, b.u32(32)});
  return {keep(0, low), keep(1, b.sub(count, low))};
}

Value SubgroupLowering::findBit(Intrinsic kind, std::array<Value, 2> words) {
  Value low = b.intrinsic(kind, words[0]), high = b.intrinsic(kind, words[1]);
  Value isInHigh = kind == Intrinsic::FindLsb
                       ? b.compare(Predicate::EQ, words[0], b.u32(0))
                       : b.compare(Predicate::NE, words[1], b.u32(0));
  // Setting the bit leaves "none", which is all ones, as it is.
  return b.select(isInHigh, b.bitOr(high, b.u32(32)), low);
}

void SubgroupLowering::require(Feature feature) {
  lowering.require(feature, b.getLoc());
  if (lowering.getStage() == Stage::Vertex && !lowering.hasRefused())
    lowering.refuse(b.getLoc())
        << "Metal has no subgroup operations in a vertex function";
}

Value SubgroupLowering::ballot(Value condition) {
  Value vote = call("simd_ballot", getNamedType(b, "simd_vote"), condition);
  return callPure(b, "ulong", getMaskType(),
                  construct(b, "static_cast<simd_vote::vote_t>", vote));
}

Value SubgroupLowering::move(StringRef name, Value value, Value lane) {
  Type type = value.getType(), ushort = b.getIntegerType(16, false);
  if (isBoolLike(type))
    return b.convert(
        move(name, b.convert(value, withScalar(type, ushort)), lane), type);
  if (getScalarBits(type) == 64) {
    SmallVector<Value, 4> parts;
    for (unsigned i : llvm::seq(getWidth(type))) {
      Value halves = b.bitcast(b.slice(value, i, 1), b.getUIntType(2));
      parts.push_back(b.bitcast(move(name, halves, lane), getScalarType(type)));
    }
    return parts.size() == 1 ? parts[0] : b.construct(type, parts);
  }
  return lane ? call(name, type, {value, b.convert(lane, ushort)})
              : call(name, type, value);
}

/// Metal's relative shuffles need the same amount in every lane.
Value SubgroupLowering::shuffle(Intrinsic kind, Value value, Value amount) {
  bool isXor = kind == Intrinsic::SubgroupShuffleXor;
  bool isUp = kind == Intrinsic::SubgroupShuffleUp;
  if (isa_and_nonnull<ConstantOp, SpecValueOp>(amount.getDefiningOp()))
    return move(isXor  ? "simd_shuffle_xor"
                : isUp ? "simd_shuffle_up"
                       : "simd_shuffle_down",
                value, amount);
  amount = b.convert(amount, b.getUIntType());
  Value lane = getLane();
  lane = isXor  ? b.bitXor(lane, amount)
         : isUp ? b.sub(lane, amount)
                : b.add(lane, amount);
  // SPIR-V lets a lane ask beyond the subgroup, and ignore what it gets.
  Value last = b.sub(readBuiltin(Builtin::SubgroupSize), b.u32(1));
  return move("simd_shuffle", value, b.bitAnd(lane, last));
}

Value SubgroupLowering::lower(IntrinsicOp op) {
  using enum Intrinsic;
  Intrinsic kind = op.getKind();
  if (kind < SubgroupElect || kind > QuadSwap)
    return {};
  require(kind >= QuadBroadcast ? Feature::QuadFunctions : Feature::Subgroups);
  Type type = op.getResult(0).getType();
  Value x = op.getNumOperands() > 0 ? op.getOperand(0) : Value();
  Value y = op.getNumOperands() > 1 ? op.getOperand(1) : Value();
  auto inGroup = [&] {
    return keepBelow(x, readBuiltin(Builtin::SubgroupSize));
  };
  switch (kind) {
  case SubgroupElect:
    return call("simd_is_first", type, {});
  case SubgroupAll:
    return call("simd_all", type, x);
  case SubgroupAny:
    return call("simd_any", type, x);
  case SubgroupAllEqual: {
    Value equal = b.compare(Predicate::EQ, x, move("simd_broadcast_first", x));
    if (equal.getType() != type)
      equal = b.intrinsic(All, equal, type);
    return call("simd_all", type, equal);
  }
  case SubgroupBroadcast:
    return move("simd_broadcast", x, y);
  case SubgroupBroadcastFirst:
    return move("simd_broadcast_first", x);
  case SubgroupBallot:
    return b.construct(
        type, {b.bitcast(ballot(x), b.getUIntType(2)), b.u32(0), b.u32(0)});
  case SubgroupInverseBallot:
    return hasBit(toMask(x), getLane());
  case SubgroupBallotBitExtract:
    return hasBit(toMask(x), y);
  case SubgroupBallotBitCount:
    return count(inGroup());
  case SubgroupBallotInclusiveBitCount:
    return count(keepBelow(x, b.add(getLane(), b.u32(1))));
  case SubgroupBallotExclusiveBitCount:
    return count(keepBelow(x, getLane()));
  case SubgroupBallotFindLsb:
    return findBit(FindLsb, inGroup());
  case SubgroupBallotFindMsb:
    return findBit(FindMsb, inGroup());
  case SubgroupShuffle:
    return move("simd_shuffle", x, y);
  case SubgroupShuffleXor:
  case SubgroupShuffleUp:
  case SubgroupShuffleDown:
    return shuffle(kind, x, y);
  case SubgroupRotate:
    return move("simd_shuffle_rotate_down", x, y);
  case QuadBroadcast:
    return move("quad_broadcast", x, y);
  default:
    std::optional<int64_t> direction = getConstantInt(y);
    return move("quad_shuffle_xor", x,
                direction ? b.u32(*direction + 1)
                          : b.add(y, b.integer(y.getType(), 1)));
  }
}

static Value combine(ShaderBuilder &b, Combiner combiner, Value x, Value y) {
  switch (combiner) {
  case Combiner::Add:
    return b.add(x, y);
  case Combiner::Mul:
    return b.mul(x, y);
  case Combiner::Min:
    return b.intrinsic(Intrinsic::Min, {x, y});
  case Combiner::Max:
    return b.intrinsic(Intrinsic::Max, {x, y});
  case Combiner::And:
    return b.bitAnd(x, y);
  case Combiner::Or:
    return b.bitOr(x, y);
  case Combiner::Xor:
    return isBoolLike(x.getType()) ? b.compare(Predicate::NE, x, y)
                                   : b.bitXor(x, y);
  }
  llvm_unreachable("all combiners are handled");
}

static Value getIdentity(ShaderBuilder &b, Combiner combiner, Type type) {
  bool isMin = combiner == Combiner::Min, isMax = combiner == Combiner::Max;
  if (isFloatLike(type))
    return b.real(type, isMin   ? INFINITY
                        : isMax ? -INFINITY
                                : combiner == Combiner::Mul);
  unsigned bits = getScalarBits(type);
  if (isSignedLike(type) && (isMin || isMax))
    return b.integer(type, isMin ? llvm::maxIntN(bits) : llvm::minIntN(bits));
  return b.integer(type, isMin || combiner == Combiner::And
                             ? -1
                             : combiner == Combiner::Mul);
}

Value SubgroupLowering::combineByLoop(SubgroupReduceOp op) {
  Type type = op.getType();
  Value total = b.var(type, getIdentity(b, op.getCombiner(), type), "total");
  Value active = ballot(b.boolean(true));
  b.forEach(readBuiltin(Builtin::SubgroupSize), [&](Value lane) {
    Value other = move("simd_shuffle", op.getValue(), lane);
    Value counts = hasBit(active, lane);
    if (std::optional<uint32_t> size = op.getClusterSize())
      counts =
          b.bitAnd(counts, b.compare(Predicate::LT, b.bitXor(lane, getLane()),
                                     b.u32(*size)));
    else if (op.getScan() != Scan::Reduce)
      counts = b.bitAnd(counts, b.compare(op.getScan() == Scan::Inclusive
                                              ? Predicate::LE
                                              : Predicate::LT,
                                          lane, getLane()));
    b.ifThen(counts, [&] {
      b.store(total, combine(b, op.getCombiner(), b.load(total), other));
    });
  });
  return b.load(total);
}

Value SubgroupLowering::lower(SubgroupReduceOp op) {
  require(Feature::Subgroups);
  static constexpr StringLiteral kNames[] = {"sum", "product", "min", "max",
                                             "and", "or",      "xor"};
  StringRef name = kNames[unsigned(op.getCombiner())];
  Type type = op.getType();
  bool isScan =
      op.getScan() == Scan::Inclusive || op.getScan() == Scan::Exclusive;
  if (getScalarBits(type) == 64 || op.getClusterSize().value_or(4) != 4 ||
      (isScan && op.getCombiner() > Combiner::Mul))
    return combineByLoop(op);

  Value value = op.getValue();
  if (isBoolLike(type))
    value = b.convert(value, withScalar(type, b.getIntegerType(16, false)));
  StringRef prefix = op.getClusterSize() ? "quad_"
                     : op.getScan() == Scan::Inclusive
                         ? "simd_prefix_inclusive_"
                     : isScan ? "simd_prefix_exclusive_"
                              : "simd_";
  return b.convert(call(prefix + name, value.getType(), value), type);
}

void msl::populateSubgroupPatterns(RewritePatternSet &patterns,
                                   ModuleState<Lowering> lowering) {
  addRule<IntrinsicOp, SubgroupReduceOp>(
      patterns, [=](ShaderBuilder &b, auto op) {
        return SubgroupLowering(*lowering, b).lower(op);
      });
}

namespace {
struct LowerSubgroups
    : LoweringPatternPass<msl::impl::LowerSubgroupsPassBase<LowerSubgroups>,
                          populateSubgroupPatterns> {};
} // namespace
