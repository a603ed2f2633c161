//===- Polyfill.cpp - Build missing operations from others ----------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Polyfill.h"
#include "Inverse.h"
#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"
#include "llvm/Support/MathExtras.h"

namespace mlir::shader {
#define GEN_PASS_DEF_POLYFILLPASS
#include "ShaderDialect/Dialect/Shader/Transforms/Passes.h.inc"
} // namespace mlir::shader

using namespace mlir;
using namespace mlir::shader;

//===----------------------------------------------------------------------===//
// Intrinsics
//===----------------------------------------------------------------------===//

namespace {
/// The values that replace the results of an op; none if it can stay.
using Results = SmallVector<Value, 2>;

/// Replaces one kind of intrinsic by a formula.
class IntrinsicPolyfill : public OpRewritePattern<IntrinsicOp> {
public:
  using Formula = std::function<Results(ShaderBuilder &, IntrinsicOp)>;

  IntrinsicPolyfill(MLIRContext *context, ArrayRef<Intrinsic> kinds,
                    Formula formula)
      : OpRewritePattern(context), kinds(kinds), formula(std::move(formula)) {}

  LogicalResult matchAndRewrite(IntrinsicOp op,
                                PatternRewriter &rewriter) const override {
    if (!llvm::is_contained(kinds, op.getKind()))
      return failure();
    ShaderBuilder b(op.getLoc(), rewriter);
    Results results = formula(b, op);
    if (!results.empty())
      rewriter.replaceOp(op, results);
    return failure(results.empty());
  }

private:
  SmallVector<Intrinsic> kinds;
  Formula formula;
};
} // namespace

static Results buildAngle(ShaderBuilder &b, IntrinsicOp op) {
  Value angle = op.getOperand(0);
  double factor = op.getKind() == Intrinsic::Radians ? llvm::numbers::pi / 180
                                                     : 180 / llvm::numbers::pi;
  return {b.mul(angle, b.real(angle.getType(), factor))};
}

static Results buildScalarGeometry(ShaderBuilder &b, IntrinsicOp op) {
  using enum Intrinsic;
  SmallVector<Value, 3> x(op.getArguments());
  Type type = x[0].getType();
  if (isa<VectorType>(type))
    return {};
  if (op.getKind() == Length)
    return {b.intrinsic(Abs, x[0])};
  if (op.getKind() == Distance)
    return {b.intrinsic(Abs, b.sub(x[0], x[1]))};
  if (op.getKind() == Normalize)
    return {b.intrinsic(Sign, x[0])};
  for (Value &operand :
       MutableArrayRef(x).take_front(op.getKind() == Refract ? 2 : 3))
    operand = b.construct(VectorType::get(2, type), {operand, b.zero(type)});
  return {b.extract(b.intrinsic(op.getKind(), x), 0)};
}

static Results buildIntegerSign(ShaderBuilder &b, IntrinsicOp op) {
  Value x = op.getOperand(0);
  if (isFloatLike(x.getType()))
    return {};
  return {b.intrinsic(Intrinsic::Clamp, {x, b.integer(x.getType(), -1),
                                         b.integer(x.getType(), 1)})};
}

static Results buildCarry(ShaderBuilder &b, IntrinsicOp op) {
  Value x = op.getOperand(0), y = op.getOperand(1);
  auto isBelow = [&](Value lhs, Value rhs) {
    lhs = b.withSign(lhs, false);
    return b.convert(b.compare(Predicate::LT, lhs, b.withSign(rhs, false)),
                     x.getType());
  };
  if (op.getKind() == Intrinsic::SubBorrow)
    return {b.sub(x, y), isBelow(x, y)};
  Value sum = b.add(x, y);
  return {sum, isBelow(sum, x)};
}

static Results buildOuterProduct(ShaderBuilder &b, IntrinsicOp op) {
  Type type = op.getResult(0).getType();
  SmallVector<Value, 4> columns;
  for (unsigned column : llvm::seq(getPartCount(type)))
    columns.push_back(
        b.mul(op.getOperand(0), b.extract(op.getOperand(1), column)));
  return {b.construct(type, columns)};
}

static Results buildHalfPacking(ShaderBuilder &b, IntrinsicOp op) {
  Type halves = VectorType::get(2, b.getF16Type()),
       type = op.getResult(0).getType();
  if (op.getKind() == Intrinsic::PackHalf2x16)
    return {b.bitcast(b.convert(op.getOperand(0), halves), type)};
  return {b.convert(b.bitcast(op.getOperand(0), halves), type)};
}

//===----------------------------------------------------------------------===//
// Remainders
//===----------------------------------------------------------------------===//

static Value buildSignedRem(ShaderBuilder &b, ValueRange x) {
  return b.sub(x[0], b.mul(x[1], b.div(x[0], x[1])));
}

static Value buildSignedMod(ShaderBuilder &b, ValueRange x) {
  Value rest = buildSignedRem(b, x), zero = b.zero(rest.getType());
  Value isOpposite =
      b.bitAnd(b.compare(Predicate::NE, rest, zero),
               b.compare(Predicate::LT, b.bitXor(rest, x[1]), zero));
  return b.select(isOpposite, b.add(rest, x[1]), rest);
}

static Value buildFloatMod(ShaderBuilder &b, ValueRange x) {
  return b.sub(x[0],
               b.mul(x[1], b.intrinsic(Intrinsic::Floor, b.div(x[0], x[1]))));
}

namespace {
template <typename Op>
struct HelperPattern : OpRewritePattern<Op> {
  HelperPattern(MLIRContext *context, ModuleSymbols &symbols)
      : OpRewritePattern<Op>(context), symbols(symbols) {}

  ModuleSymbols &symbols;
};

struct SignedRemPolyfill : HelperPattern<RemOp> {
  using HelperPattern::HelperPattern;

  LogicalResult matchAndRewrite(RemOp op,
                                PatternRewriter &rewriter) const override {
    if (!isSignedLike(op.getType()))
      return failure();
    ShaderBuilder b(op.getLoc(), rewriter);
    rewriter.replaceOp(
        op, symbols.callHelper(b, "rem x y", op.getOperands(), buildSignedRem));
    return success();
  }
};

struct ModPolyfill : HelperPattern<ModOp> {
  using HelperPattern::HelperPattern;

  LogicalResult matchAndRewrite(ModOp op,
                                PatternRewriter &rewriter) const override {
    ShaderBuilder b(op.getLoc(), rewriter);
    bool isFloat = isFloatLike(op.getType());
    rewriter.replaceOp(
        op, isFloat || isSignedLike(op.getType())
                ? symbols.callHelper(b, "mod x y", op.getOperands(),
                                     isFloat ? buildFloatMod : buildSignedMod)
                : b.rem(op.getLhs(), op.getRhs()));
    return success();
  }
};
} // namespace

//===----------------------------------------------------------------------===//
// The set and its pass
//===----------------------------------------------------------------------===//

void shader::populatePolyfillPatterns(RewritePatternSet &patterns,
                                      const PolyfillPassOptions &missing,
                                      ModuleSymbols &symbols) {
  using enum Intrinsic;
  MLIRContext *context = patterns.getContext();
  auto addIf = [&](bool isMissing, ArrayRef<Intrinsic> kinds,
                   const IntrinsicPolyfill::Formula &formula) {
    if (isMissing)
      patterns.add<IntrinsicPolyfill>(context, kinds, formula);
  };
  addIf(missing.angles, {Radians, Degrees}, buildAngle);
  addIf(missing.scalarGeometry,
        {Length, Distance, Normalize, Reflect, Refract, FaceForward},
        buildScalarGeometry);
  addIf(missing.integerSign, {Sign}, buildIntegerSign);
  addIf(missing.carries, {AddCarry, SubBorrow}, buildCarry);
  addIf(missing.outerProduct, {OuterProduct}, buildOuterProduct);
  addIf(missing.halfPacking, {PackHalf2x16, UnpackHalf2x16}, buildHalfPacking);
  addIf(missing.inverse, {Inverse},
        [&symbols](ShaderBuilder &b, IntrinsicOp op) {
          return Results{symbols.callHelper(b, "inverse m", op.getArguments(),
                                            [](ShaderBuilder &b, ValueRange x) {
                                              return buildInverse(b, x[0]);
                                            })};
        });
  if (missing.remainders)
    patterns.add<SignedRemPolyfill, ModPolyfill>(context, symbols);
}

namespace {
struct Polyfill : shader::impl::PolyfillPassBase<Polyfill> {
  using Base::Base;
  Polyfill() = default;
  /// A copy makes its own patterns, which refer to its own symbols.
  Polyfill(const Polyfill &other) : Base(other) {}

  void runOnOperation() override {
    if (!walk) {
      RewritePatternSet patterns(&getContext());
      populatePolyfillPatterns(patterns,
                               {angles, scalarGeometry, integerSign, carries,
                                outerProduct, halfPacking, inverse, remainders},
                               symbols);
      walk.emplace(std::move(patterns));
    }
    symbols = ModuleSymbols(getOperation());
    walk->apply(getOperation());
  }

  ModuleSymbols symbols;
  std::optional<PatternWalk> walk;
};
} // namespace
