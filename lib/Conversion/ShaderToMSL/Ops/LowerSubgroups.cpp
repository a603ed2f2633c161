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
  Value call(StringRef name, Type result, ValueRange arguments) {
    return syntax::call(b, name, result, arguments, Effect::Convergent)
        .getResult();
  }
  Value readBuiltin(Builtin builtin) {
    return lowering.readBuiltin(b, builtin);
  }
  /// Metal's name for the subgroup's function or type `name`.
  std::string ofGroup(const Twine &name) {
    return ((lowering.options.hasQuadsAsSubgroups() ? "quad_" : "simd_") + name)
        .str();
  }
  Value getLane() { return readBuiltin(Builtin::SubgroupLocalInvocationId); }
  Value hasBit(Value ballot, Value index);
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
  /// Two words.
  Value ballot(Value condition);
  /// Calls a function that moves a value between lanes, for any type.
  Value move(StringRef name, Value value, Value lane = {});
  Value combineByLoop(SubgroupReduceOp op);

  Lowering &lowering;
  ShaderBuilder &b;
};
} // namespace

Value SubgroupLowering::hasBit(Value ballot, Value index) {
  index = b.convert(index, b.getUIntType());
  Value isLow = b.compare(Predicate::LT, index, b.u32(32)),
        low = b.extract(ballot, 0);
  Value word = b.select(isLow, low, b.extract(ballot, 1));
  Value bit = b.bitAnd(b.shr(word, b.bitAnd(index, b.u32(31))), b.u32(1));
  return b.compare(Predicate::NE, bit, b.u32(0));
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
  if (lowering.getStage() == Stage::Fragment &&
      feature != Feature::QuadFunctions && feature != Feature::QuadVotes)
    lowering.require(Feature::FragmentSubgroups, b.getLoc());
  if (lowering.getStage() == Stage::Vertex && !lowering.hasRefused())
    lowering.refuse(b.getLoc())
        << "Metal has no subgroup operations in a vertex function";
}

Value SubgroupLowering::ballot(Value condition) {
  require(Feature::SubgroupVotes);
  Value vote =
      call(ofGroup("ballot"), getNamedType(b, ofGroup("vote")), condition);
  Value bits =
      construct(b, "static_cast<" + ofGroup("vote") + "::vote_t>", vote);
  if (!lowering.options.hasQuadsAsSubgroups())
    return callPure(b, "as_type<uint2>", b.getUIntType(2), bits);
  return b.construct(b.getUIntType(2),
                     {callPure(b, "uint", b.getUIntType(), bits), b.u32(0)});
}

Value SubgroupLowering::move(StringRef name, Value value, Value lane) {
  Type type = value.getType(), ushort = b.getIntegerType(16, false);
  if (isBoolLike(type))
    return b.convert(
        move(name, b.convert(value, withScalar(type, ushort)), lane), type);
  if (isBFloatLike(type))
    return b.bitcast(
        move(name, b.bitcast(value, withScalar(type, ushort)), lane), type);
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
    return move(ofGroup(isXor  ? "shuffle_xor"
                        : isUp ? "shuffle_up"
                               : "shuffle_down"),
                value, amount);
  amount = b.convert(amount, b.getUIntType());
  Value lane = getLane();
  lane = isXor  ? b.bitXor(lane, amount)
         : isUp ? b.sub(lane, amount)
                : b.add(lane, amount);
  // SPIR-V lets a lane ask beyond the subgroup, and ignore what it gets.
  Value last = b.sub(readBuiltin(Builtin::SubgroupSize), b.u32(1));
  return move(ofGroup("shuffle"), value, b.bitAnd(lane, last));
}

Value SubgroupLowering::lower(IntrinsicOp op) {
  using enum Intrinsic;
  Intrinsic kind = op.getKind();
  if (op.getInfo().family != Family::Subgroup)
    return {};
  bool votes = llvm::is_contained({SubgroupElect, SubgroupAll, SubgroupAny,
                                   SubgroupAllEqual, SubgroupBroadcastFirst,
                                   SubgroupRotate},
                                  kind);
  require(kind == QuadAll || kind == QuadAny          ? Feature::QuadVotes
          : kind == QuadBroadcast || kind == QuadSwap ? Feature::QuadFunctions
          : votes                                     ? Feature::SubgroupVotes
                                                      : Feature::Subgroups);
  Type type = op.getResult(0).getType();
  Value x = op.getNumOperands() > 0 ? op.getOperand(0) : Value();
  Value y = op.getNumOperands() > 1 ? op.getOperand(1) : Value();
  auto inGroup = [&] {
    return keepBelow(x, readBuiltin(Builtin::SubgroupSize));
  };
  switch (kind) {
  case SubgroupElect:
    return call(ofGroup("is_first"), type, {});
  case SubgroupAll:
    return call(ofGroup("all"), type, x);
  case SubgroupAny:
    return call(ofGroup("any"), type, x);
  case SubgroupAllEqual: {
    Value equal =
        b.compare(Predicate::EQ, x, move(ofGroup("broadcast_first"), x));
    if (equal.getType() != type)
      equal = b.intrinsic(All, equal, type);
    return call(ofGroup("all"), type, equal);
  }
  case SubgroupBroadcast:
    return move(ofGroup("broadcast"), x, y);
  case SubgroupBroadcastFirst:
    return move(ofGroup("broadcast_first"), x);
  case SubgroupBallot:
    return b.construct(type, {ballot(x), b.u32(0), b.u32(0)});
  case SubgroupInverseBallot:
    return hasBit(x, getLane());
  case SubgroupBallotBitExtract:
    return hasBit(x, y);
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
    return move(ofGroup("shuffle"), x, y);
  case SubgroupShuffleXor:
  case SubgroupShuffleUp:
  case SubgroupShuffleDown:
    return shuffle(kind, x, y);
  case SubgroupRotate:
    return move(ofGroup("shuffle_rotate_down"), x, y);
  case SubgroupClusteredRotate: {
    Value lane = getLane(), size = b.convert(op.getOperand(2), b.getUIntType());
    Value moved = b.add(lane, b.convert(y, b.getUIntType()));
    Value inCluster = b.sub(size, b.u32(1));
    Value change = b.bitAnd(b.bitXor(lane, moved), inCluster);
    return move(ofGroup("shuffle"), x, b.bitXor(lane, change));
  }
  case QuadAll:
    return call("quad_all", type, x);
  case QuadAny:
    return call("quad_any", type, x);
  case QuadBroadcast:
    return move("quad_broadcast", x, y);
  default:
    assert(kind == QuadSwap && "all subgroup intrinsics are handled");
    std::optional<int64_t> direction = getConstantInt(y);
    return move("quad_shuffle_xor", x,
                direction ? b.u32(*direction + 1)
                          : b.add(y, b.integer(y.getType(), 1)));
  }
}

Value SubgroupLowering::combineByLoop(SubgroupReduceOp op) {
  Type type = op.getType();
  Value total = b.var(type, b.identity(op.getCombiner(), type), "total");
  Value active = ballot(b.boolean(true));
  b.forEach(readBuiltin(Builtin::SubgroupSize), [&](Value lane) {
    Value other = move(ofGroup("shuffle"), op.getValue(), lane);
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
      b.store(total, b.combine(op.getCombiner(), b.load(total), other));
    });
  });
  return b.load(total);
}

Value SubgroupLowering::lower(SubgroupReduceOp op) {
  require(Feature::SubgroupArithmetic);
  Combiner combiner = op.getCombiner();
  StringRef name = combiner == Combiner::Add   ? "sum"
                   : combiner == Combiner::Mul ? "product"
                                               : stringifyCombiner(combiner);
  Type type = op.getType();
  bool isScan =
      op.getScan() == Scan::Inclusive || op.getScan() == Scan::Exclusive;
  if (getScalarBits(type) == 64 || op.getClusterSize().value_or(4) != 4 ||
      (isScan && combiner != Combiner::Add && combiner != Combiner::Mul))
    return combineByLoop(op);

  Value value = op.getValue();
  if (isBoolLike(type))
    value = b.convert(value, withScalar(type, b.getIntegerType(16, false)));
  StringRef scan = op.getScan() == Scan::Inclusive ? "prefix_inclusive_"
                   : isScan                        ? "prefix_exclusive_"
                                                   : "";
  std::string function =
      op.getClusterSize() ? ("quad_" + name).str() : ofGroup(scan + name);
  return b.convert(call(function, value.getType(), value), type);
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
