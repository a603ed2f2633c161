//===- LowerAtomics.cpp - Atomics as library calls ------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Analysis/Queries.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERATOMICSPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

namespace {
/// Metal's atomic functions on one place in a buffer, threadgroup memory or a
/// texture, seen as `type`.
class AtomicPlace {
public:
  AtomicPlace(Lowering &lowering, ShaderBuilder &b, Value pointer, Type type)
      : b(b), type(type) {
    if (auto texel = pointer.getDefiningOp<TexelPointerOp>()) {
      auto image = cast<ImageType>(getPointee(texel.getImage()));
      lowering.require(image.getDim() == Dim::Cube ? Feature::CubeAtomics
                                                   : Feature::ImageAtomics,
                       b.getLoc());
      isTexel = true;
      address.push_back(b.load(texel.getImage()));
      appendTexelAddress(lowering, b, image, texel.getCoordinate(), address);
      return;
    }
    std::string atomic;
    llvm::raw_string_ostream os(atomic);
    printNumericType(os << "atomic_", type);
    address.push_back(b.bitcast(
        pointer, PointerType::get(getNamedType(b, atomic), getSpace(pointer))));
  }

  /// `name` is as in `atomic_<name>_explicit`.
  Value call(StringRef name, Value operand = {}, bool hasResult = true) {
    Value result = emit(name, {}, operand, hasResult ? getSlotType() : Type());
    return result && isTexel ? b.extract(result, 0) : result;
  }

  /// Exchanges until `getNew`'s value is in, or `giveUp` holds for the value
  /// found; either way gives the value found last.
  Value exchangeLoop(Value expected, function_ref<Value(Value)> getNew,
                     function_ref<Value(Value)> giveUp = nullptr) {
    Value found = b.var(getSlotType(), widen(expected), "found");
    auto readFound = [&] { return b.slice(b.load(found), 0, 1); };
    auto leave = [&] { BreakOp::create(b); };
    b.fill(LoopOp::create(b).getBody(), [&] {
      b.ifThen(emit("compare_exchange_weak", found, getNew(readFound()),
                    b.getI1Type()),
               leave);
      if (giveUp)
        b.ifThen(giveUp(readFound()), leave);
    });
    return readFound();
  }

private:
  /// A texture's atomics work on four components.
  Type getSlotType() { return getVectorOrScalar(type, isTexel ? 4 : 1); }
  Value widen(Value value) { return b.splat(value, isTexel ? 4 : 1); }

  Value emit(StringRef name, Value expected, Value operand, Type result) {
    SmallVector<Value, 4> arguments(address);
    if (expected)
      arguments.push_back(expected);
    if (operand)
      arguments.push_back(widen(operand));
    if (!isTexel)
      arguments.append(expected ? 2 : 1, getWord(b, "memory_order_relaxed"));
    syntax::CallOp call =
        syntax::call(b, ("atomic_" + name + (isTexel ? "" : "_explicit")).str(),
                     result, arguments, Effect::Write);
    call.setMethod(isTexel);
    call.setByAddress(true);
    return call.getResult();
  }

  ShaderBuilder &b;
  Type type;
  bool isTexel = false;
  SmallVector<Value, 4> address;
};
} // namespace

/// As `AtomicPlace::call` takes it.
static std::string getFunctionName(AtomicKind kind) {
  using enum AtomicKind;
  bool combines = !llvm::is_contained({Load, Store, Exchange}, kind);
  return (combines ? "fetch_" : "") + stringifyAtomicKind(kind).str();
}

static Value combine(ShaderBuilder &b, AtomicKind kind, Value old,
                     Value value) {
  if (kind == AtomicKind::Add || kind == AtomicKind::Sub)
    return kind == AtomicKind::Add ? b.add(old, value) : b.sub(old, value);
  return b.intrinsic(kind == AtomicKind::Min ? Intrinsic::Min : Intrinsic::Max,
                     {old, value});
}

static Rewritten lowerWideAtomic(Lowering &lowering, ShaderBuilder &b,
                                 AtomicOp op, Type type) {
  AtomicKind kind = op.getKind();
  if (!type.isUnsignedInteger(64) || !op->use_empty() ||
      !hasDeclaredLayout(getSpace(op.getPointer())) ||
      (kind != AtomicKind::Min && kind != AtomicKind::Max)) {
    lowering.refuse(op.getLoc())
        << "Metal has no atomic " << stringifyAtomicKind(kind) << " of " << type
        << "; beyond 32 bits it has only unsigned min and max in a buffer, "
           "without a result";
    return {};
  }
  lowering.require(Feature::Int64Atomics, op.getLoc());
  AtomicPlace(lowering, b, op.getPointer(), type)
      .call(stringifyAtomicKind(kind), op.getValues()[0], /*hasResult=*/false);
  return Rewritten::erased();
}

static Rewritten lowerAtomic(Lowering &lowering, ShaderBuilder &b,
                             AtomicOp op) {
  AtomicKind kind = op.getKind();
  Value pointer = op.getPointer();
  Value value = op.getValues().empty() ? Value() : op.getValues()[0];
  Type type = value ? value.getType() : op.getResult().getType();
  if (getScalarBits(type) != 32)
    return lowerWideAtomic(lowering, b, op, type);

  // The type that Metal's functions see.
  Type seen = type;
  if (getSpace(pointer) == Space::Image) {
    auto texel = pointer.getDefiningOp<TexelPointerOp>();
    if (!texel || texel.getSample() || isFloatLike(type)) {
      lowering.refuse(op.getLoc())
          << "Metal has atomics only on single-sampled images of integers";
      return {};
    }
    seen = getPointee(pointer);
  } else if (isFloatLike(type) &&
             (kind == AtomicKind::Min || kind == AtomicKind::Max ||
              getSpace(pointer) == Space::Workgroup ||
              !lowering.targets(Feature::FloatAtomics))) {
    seen = b.getUIntType();
  }

  AtomicPlace place(lowering, b, pointer, seen);
  Value result;
  if (kind == AtomicKind::CompareExchange) {
    // A weak exchange may fail though the value is the expected one.
    Value expected = op.getValues()[1];
    result = place.exchangeLoop(
        expected, [&](Value) { return value; },
        [&](Value found) { return b.compare(Predicate::NE, found, expected); });
  } else if (seen != type && isArithmetic(kind)) {
    result = place.exchangeLoop(place.call("load"), [&](Value found) {
      return b.bitcast(combine(b, kind, b.bitcast(found, type), value), seen);
    });
  } else {
    result = place.call(getFunctionName(kind),
                        value ? b.bitcast(value, seen) : value,
                        kind != AtomicKind::Store);
  }
  return (op->use_empty() ? Rewritten::erased() : b.bitcast(result, type))
      .consuming(pointer.getDefiningOp<TexelPointerOp>());
}

void msl::populateAtomicPatterns(RewritePatternSet &patterns,
                                 ModuleState<Lowering> lowering) {
  addRule<AtomicOp>(patterns, [=](ShaderBuilder &b, auto op) {
    return lowerAtomic(*lowering, b, op);
  });
  addRule<TexelPointerOp>(patterns, [](ShaderBuilder &, TexelPointerOp op) {
    return op->use_empty() ? Rewritten::erased() : Rewritten();
  });
}

/// An atomic reads its texel, so it needs a fence after a write as well.
static void fenceAtomics(Lowering &lowering) {
  llvm::SmallDenseSet<Type> written;
  for (ImageStoreOp store : collectOps<ImageStoreOp>(lowering.getModule()))
    written.insert(store.getImage().getType());
  if (written.empty())
    return;
  for (AtomicOp atomic : collectOps<AtomicOp>(lowering.getModule())) {
    auto texel = atomic.getPointer().getDefiningOp<TexelPointerOp>();
    if (ShaderBuilder b(atomic);
        texel && written.contains(getPointee(texel.getImage())))
      fenceTexture(lowering, b, b.load(texel.getImage()));
  }
}

namespace {
struct LowerAtomics
    : LoweringPatternPass<msl::impl::LowerAtomicsPassBase<LowerAtomics>,
                          populateAtomicPatterns> {
  void runOn(Lowering &lowering) override {
    if (!lowering.options.noTextureFences && hasHandles(lowering.getModule()))
      fenceAtomics(lowering);
    LoweringPatternPass::runOn(lowering);
  }
};
} // namespace
