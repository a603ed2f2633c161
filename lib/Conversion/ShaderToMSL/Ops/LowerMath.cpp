//===- LowerMath.cpp - Arithmetic that Metal lacks ------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Layout.h"
#include "llvm/Support/MathExtras.h"

namespace mlir::shader::msl {
#define GEN_PASS_DEF_LOWERMATHPASS
#include "ShaderDialect/Conversion/ShaderToMSL/Passes.h.inc"
} // namespace mlir::shader::msl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::msl;

static bool isDirect(Intrinsic intrinsic) {
  switch (intrinsic) {
#define MSL_FUNCTION(id, name) case Intrinsic::id:
#include "ShaderDialect/Dialect/MSL/Functions.def"
    return true;
  default:
    return false;
  }
}

/// Calls a function of `precise::`, which takes only `float`. The default
/// versions of these may return anything at the edges of their domains.
static Value callPrecise(ShaderBuilder &b, StringRef name, ValueRange x) {
  Type type = x[0].getType(), wide = withScalar(type, b.getF32Type());
  auto arguments = llvm::map_to_vector(
      x, [&](Value value) { return b.convert(value, wide); });
  return b.convert(callPure(b, name, wide, arguments), type);
}

static Value buildQuantize(ShaderBuilder &b, ValueRange x) {
  Type type = x[0].getType();
  Value rounded =
      b.convert(b.convert(x[0], withScalar(type, b.getF16Type())), type);
  Value isTiny = b.compare(Predicate::LT, b.intrinsic(Intrinsic::Abs, rounded),
                           b.real(type, 0x1p-14));
  return b.select(isTiny, callPure(b, "copysign", type, {b.zero(type), x[0]}),
                  rounded);
}

static Value buildFindLsb(ShaderBuilder &b, ValueRange x) {
  Type type = x[0].getType();
  return b.select(b.compare(Predicate::EQ, x[0], b.zero(type)),
                  b.integer(type, -1), callPure(b, "ctz", type, x));
}

static Value buildFindMsb(ShaderBuilder &b, ValueRange x) {
  Type type = x[0].getType();
  Value top = b.integer(type, getScalarBits(type) - 1);
  Value magnitude =
      isSignedLike(type) ? b.bitXor(x[0], b.shr(x[0], top)) : x[0];
  return b.sub(top, callPure(b, "clz", type, magnitude));
}

/// `modf` and `frexp` give their second result through a reference.
static Rewritten lowerPair(ShaderBuilder &b, IntrinsicOp op) {
  Value x = op.getOperand(0);
  bool isModf = op.getKind() == Intrinsic::Modf;
  Value out = b.var(isModf ? x.getType() : b.getSIntType(getWidth(x.getType())),
                    {}, isModf ? "whole" : "exponent");
  Value fraction =
      syntax::call(b, op.getInfo().name, x.getType(), {x, out}, Effect::Write)
          .getResult();
  return {fraction, b.convert(b.load(out), op.getResult(1).getType())};
}

static Rewritten convertLast(ShaderBuilder &b, IntrinsicOp op, unsigned count,
                             Type type) {
  MutableArrayRef<OpOperand> operands = op->getOpOperands().take_back(count);
  if (llvm::all_of(operands,
                   [&](OpOperand &x) { return x.get().getType() == type; }))
    return {};
  for (OpOperand &operand : operands)
    operand.set(b.convert(operand.get(), type));
  return Rewritten::inPlace();
}

static Rewritten lower(Lowering &lowering, ShaderBuilder &b, IntrinsicOp op) {
  using enum Intrinsic;
  OperandRange x = op.getArguments();
  Type type = op.getNumResults() ? op.getResult(0).getType() : Type();
  if (type && isIntegerLike(type) && getScalarBits(type) == 64)
    lowering.require(Feature::Int64Functions, op.getLoc());
  switch (op.getKind()) {
  case Modf:
  case Frexp:
    return lowerPair(b, op);
  case Tanh:
    return callPrecise(b, "precise::tanh", x);
  case Atan2:
    return callPrecise(b, "precise::atan2", x);
  case NMin:
    return callPrecise(b, "precise::min", x);
  case NMax:
    return callPrecise(b, "precise::max", x);
  case NClamp:
    return callPrecise(b, "precise::clamp", x);
  case Refract:
    return convertLast(b, op, 1, getScalarType(type));
  case Ldexp:
    return convertLast(b, op, 1, b.getSIntType(getWidth(type)));
  case BitFieldInsert:
  case BitFieldExtract:
    return convertLast(b, op, 2, b.getUIntType());
  case QuantizeToF16:
    return lowering.callHelper(b, "quantizeToF16 x", x, buildQuantize);
  case FindLsb:
    return lowering.callHelper(b, "findLSB x", x, buildFindLsb);
  case FindMsb:
    return lowering.callHelper(b, "findMSB x", x, buildFindMsb);
  case IsHelper:
    lowering.require(Feature::HelperInvocations, op.getLoc());
    return {};
  case BeginInterlock:
  case EndInterlock:
    // The raster order groups of the resources do their work.
    return Rewritten::erased();
  default:
    if (!isDirect(op.getKind()))
      lowering.refuse(op.getLoc()) << "Metal has no " << op.getInfo().name;
    return {};
  }
}

static Value lower(Lowering &, ShaderBuilder &b, RemOp op) {
  return isFloatLike(op.getType())
             ? callPrecise(b, "precise::fmod", op.getOperands())
             : Value();
}

/// Whether `a` and `b` are one value, or the same part of one.
static bool areAlike(Value a, Value b) {
  auto first = a.getDefiningOp<ExtractOp>(),
       second = b.getDefiningOp<ExtractOp>();
  return a == b || (first && second && first.getIndex() == second.getIndex() &&
                    areAlike(first.getComposite(), second.getComposite()));
}

/// Slang spells a transpose out, component by component.
static Value lower(Lowering &, ShaderBuilder &b, ConstructOp op) {
  auto type = dyn_cast<MatrixType>(op.getType());
  if (!type || isa<SpecConstantOp>(op->getParentOp()))
    return {};
  SmallVector<Value, 4> rows(type.getRows());
  for (auto [index, part] : llvm::enumerate(op.getParts())) {
    auto column = part.getDefiningOp<ConstructOp>();
    if (!column || column.getNumOperands() != rows.size())
      return {};
    for (auto [row, component] : llvm::zip_equal(rows, column.getParts())) {
      auto extract = component.getDefiningOp<ExtractOp>();
      if (!extract || extract.getIndex() != index ||
          !isa<VectorType>(extract.getComposite().getType()) ||
          (row && !areAlike(row, extract.getComposite())))
        return {};
      row = extract.getComposite();
    }
  }
  for (Value &row : rows)
    row = b.slice(row, 0, type.getColumns());
  return b.intrinsic(Intrinsic::Transpose, b.construct(type.transpose(), rows),
                     type);
}

/// A pointer converts only to and from a 64-bit scalar.
static Value lower(Lowering &lowering, ShaderBuilder &b, BitcastOp op) {
  Type from = op.getOperand().getType(), to = op.getType();
  Type address = b.getIntegerType(64, /*isSigned=*/false);
  if (isa<PointerType>(from) == isa<PointerType>(to) || from == address ||
      to == address)
    return {};
  lowering.require(Feature::Int64, op.getLoc());
  return b.bitcast(b.bitcast(op.getOperand(), address), to);
}

/// Whether `v[i]` serves for `use` of a component. Metal has no pointers to
/// components, and may store one by rewriting the whole vector, which would
/// undo other threads' stores.
static bool canSubscript(OpOperand &use) {
  if (auto load = dyn_cast<LoadOp>(use.getOwner()))
    return !load.getIsVolatile();
  auto store = dyn_cast<StoreOp>(use.getOwner());
  return store && !use.getOperandNumber() && !store.getIsVolatile() &&
         llvm::is_contained(
             {Space::Function, Space::Private, Space::Input, Space::Output},
             getSpace(use.get()));
}

/// Makes a component an offset from the vector's address.
static Value lower(Lowering &, ShaderBuilder &b, ElementOp element) {
  Value base = element.getBase();
  if (!isa<VectorType, PackedType>(getPointee(base)) ||
      llvm::all_of(element->getUses(), canSubscript))
    return {};
  Value first = b.bitcast(base, element.getType());
  return OffsetOp::create(b, first.getType(), first, element.getIndex(), 0);
}

/// Pointers subtract in bytes, since C++ would count in the logical type.
static Value lower(Lowering &lowering, ShaderBuilder &b, DistanceOp op) {
  // No GPU without 64-bit integers has a buffer of 2 GiB.
  bool isWide = lowering.targets(Feature::Int64);
  Type type = b.getIntegerType(isWide ? 64 : 32, /*isSigned=*/true);
  auto getNumber = [&](Value pointer) {
    syntax::CallOp cast = syntax::call(b, "reinterpret_cast<size_t>",
                                       getNamedType(b, "size_t"), pointer);
    cast.setByAddress(true);
    return callPure(b, isWide ? "long" : "int", type, cast.getResult());
  };
  uint64_t stride =
      op.getStride()
          ? op.getStride()
          : getLayout(getPointee(op.getLhs()), LayoutRule::Metal).size;
  Value lhs = getNumber(op.getLhs());
  Value bytes = b.sub(lhs, getNumber(op.getRhs()));
  return b.convert(b.div(bytes, b.integer(type, stride)), op.getType());
}

/// Vulkan writes `%v4f` for a vector, where Metal needs its length modifier
/// too.
static Rewritten lower(Lowering &lowering, ShaderBuilder &, PrintfOp op) {
  lowering.require(Feature::Logging, op.getLoc());
  std::string format;
  StringRef rest = op.getFormat();
  for (size_t percent; (percent = rest.find('%')) != StringRef::npos;) {
    size_t end = rest.find_first_not_of("0123456789.+- #", percent + 1);
    bool isVector = rest.substr(end).starts_with("v");
    end = std::min(end, rest.size()) + (isVector ? 2 : 1);
    format += rest.take_front(end);
    rest = rest.substr(end);
    if (isVector && !rest.starts_with("l") && !rest.starts_with("hl"))
      format += "hl";
  }
  format += rest;
  if (format == op.getFormat())
    return {};
  op.setFormat(format);
  return Rewritten::inPlace();
}

/// `select` takes no bfloats.
static Rewritten lower(Lowering &, ShaderBuilder &b, SelectOp op) {
  if (!isBFloatLike(op.getType()) ||
      !isa<VectorType>(op.getCondition().getType()))
    return {};
  Type bits =
      withScalar(op.getType(), b.getIntegerType(16, /*isSigned=*/false));
  Value ifTrue = b.bitcast(op.getTrueValue(), bits);
  Value ifFalse = b.bitcast(op.getFalseValue(), bits);
  return b.bitcast(b.select(op.getCondition(), ifTrue, ifFalse), op.getType());
}

void msl::populateMathPatterns(RewritePatternSet &patterns,
                               ModuleState<Lowering> lowering) {
  addRule<IntrinsicOp, BitcastOp, ConstructOp, RemOp, PrintfOp, ElementOp,
          DistanceOp, SelectOp>(patterns, [=](ShaderBuilder &b, auto op) {
    return lower(*lowering, b, op);
  });
}

namespace {
struct LowerMath : LoweringPatternPass<msl::impl::LowerMathPassBase<LowerMath>,
                                       populateMathPatterns> {};
} // namespace
