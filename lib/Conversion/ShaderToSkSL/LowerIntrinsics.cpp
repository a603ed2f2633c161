//===- LowerIntrinsics.cpp - Replace the functions SkSL lacks -------------===//
//
// Most are a row that names a helper. What is left is in Skia's library under
// the name that the printer knows.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"

namespace mlir::shader::sksl {
#define GEN_PASS_DEF_LOWERINTRINSICSPASS
#include "ShaderDialect/Conversion/ShaderToSkSL/Passes.h.inc"
} // namespace mlir::shader::sksl

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::sksl;

namespace {
struct Replacement {
  Intrinsic kind;
  StringLiteral helper;
  /// For unsigned operands, where that differs.
  StringLiteral unsignedHelper = "";
  bool isInVersion300 = false;
};
} // namespace

using enum Intrinsic;

static constexpr Replacement kReplacements[] = {
    {Round, "round_even", "", true},
    {RoundEven, "round_even", "", true},
    {Trunc, "trunc", "", true},
    {Sinh, "sinh", "", true},
    {Cosh, "cosh", "", true},
    // A GPU's own gives NaN for large arguments.
    {Tanh, "tanh"},
    {Asinh, "asinh", "", true},
    {Acosh, "acosh", "", true},
    {Atanh, "atanh", "", true},
    {IsNan, "is_nan", "", true},
    {IsInf, "is_inf", "", true},
    {QuantizeToF16, "quantize_to_f16"},
    {NMin, "nmin"},
    {NMax, "nmax"},
    {NClamp, "nclamp"},
    {Ldexp, "ldexp"},
    {PackSnorm4x8, "pack_snorm4x8"},
    {PackUnorm4x8, "pack_unorm4x8"},
    {PackSnorm2x16, "pack_snorm2x16"},
    {PackUnorm2x16, "pack_unorm2x16"},
    {PackHalf2x16, "pack_half2x16"},
    {UnpackSnorm4x8, "unpack_snorm4x8"},
    {UnpackUnorm4x8, "unpack_unorm4x8"},
    {UnpackSnorm2x16, "unpack_snorm2x16"},
    {UnpackUnorm2x16, "unpack_unorm2x16"},
    {UnpackHalf2x16, "unpack_half2x16"},
    {FindLsb, "find_lsb"},
    {FindMsb, "find_msb", "ufind_msb"},
    {BitCount, "bit_count"},
    {BitReverse, "bit_reverse"},
    {BitFieldInsert, "insert"},
    {BitFieldExtract, "extract", "uextract"},
};

/// Skia has these for floats in both versions.
static constexpr Replacement kIntegerReplacements[] = {
    {Abs, "abs", "", true},           {Sign, "sign", "", true},
    {Min, "min", "umin", true},       {Max, "max", "umax", true},
    {Clamp, "clamp", "uclamp", true},
};

static StringRef chooseHelper(ArrayRef<Replacement> table, Intrinsic kind,
                              Type type, bool isVersion300) {
  const Replacement *row = llvm::find_if(
      table, [&](const Replacement &row) { return row.kind == kind; });
  if (row == table.end() || (row->isInVersion300 && isVersion300))
    return "";
  return isSignedLike(type) || row->unsignedHelper.empty()
             ? row->helper
             : row->unsignedHelper;
}

namespace {
class IntrinsicLowering {
public:
  IntrinsicLowering(Operation *op, bool isVersion300)
      : b(op), op(op), isVersion300(isVersion300) {}

  /// The values that replace the op's results; none if it can stay.
  SmallVector<Value, 2> lower() {
    if (auto intrinsic = dyn_cast<IntrinsicOp>(op))
      return lower(intrinsic.getKind());
    if (Value value = op->getNumResults() == 1 ? lowerOperator() : Value())
      return {value};
    return {};
  }

private:
  SmallVector<Value, 2> lower(Intrinsic kind);
  Value lowerOperator();
  Value lowerBitcast(Value operand, Type type);
  Value byComponent(function_ref<Value(ValueRange)> build);
  Value callNative(StringRef name) {
    return syntax::call(b, name, op->getResult(0).getType(), op->getOperands())
        .getResult();
  }

  ShaderBuilder b;
  Operation *op;
  bool isVersion300;
};
} // namespace

SmallVector<Value, 2> IntrinsicLowering::lower(Intrinsic kind) {
  if (!op->getNumOperands() || !op->getNumResults())
    return {};
  Value x = op->getOperand(0), y = op->getOperands().back();
  Type type = op->getResult(0).getType();
  StringRef helper =
      chooseHelper(kReplacements, kind, x.getType(), isVersion300);
  if (helper.empty() && isIntegerLike(type))
    helper = chooseHelper(kIntegerReplacements, kind, type, isVersion300);
  if (!helper.empty())
    return {callHelper(b, helper, type, op->getOperands())};

  switch (kind) {
  case Fma:
    return {b.add(b.mul(x, op->getOperand(1)), y)};
  case Modf: {
    Value whole = callHelper(b, "trunc", type, x);
    return {b.sub(x, whole), whole};
  }
  case Frexp: {
    Value exponent = callHelper(b, "exponent", op->getResult(1).getType(), x);
    return {callHelper(b, "ldexp", type, {x, b.neg(exponent)}), exponent};
  }
  case MulExtended:
    return {b.mul(x, y),
            callHelper(b, isSignedLike(type) ? "mul_high" : "umul_high", type,
                       {x, y})};
  default:
    return {};
  }
}

Value IntrinsicLowering::byComponent(function_ref<Value(ValueRange)> build) {
  return buildParts(b, op->getResult(0).getType(), [&](unsigned index) {
    return build(llvm::map_to_vector(op->getOperands(), [&](Value operand) {
      return b.extract(operand, index);
    }));
  });
}

Value IntrinsicLowering::lowerBitcast(Value operand, Type type) {
  bool fromFloat = isFloatLike(operand.getType());
  if (fromFloat == isFloatLike(type))
    return nullptr;
  if (!isVersion300)
    return callHelper(b, fromFloat ? "float_to_bits" : "bits_to_float", type,
                      operand);
  if (fromFloat)
    return callNative(isSignedLike(type) ? "floatBitsToInt"
                                         : "floatBitsToUint");
  return callNative(isSignedLike(operand.getType()) ? "intBitsToFloat"
                                                    : "uintBitsToFloat");
}

/// Whether `a` and `b` are one value, or two reads in a row of one place.
static bool isSameNumber(Value a, Value b) {
  auto first = a.getDefiningOp<LoadOp>(), second = b.getDefiningOp<LoadOp>();
  return a == b || (first && second && first->getNextNode() == second &&
                    first.getPointer() == second.getPointer());
}

Value IntrinsicLowering::lowerOperator() {
  Type type = op->getResult(0).getType();
  if (isa<BitcastOp>(op))
    return lowerBitcast(op->getOperand(0), type);
  if (isa<RemOp>(op) && isFloatLike(type))
    return callHelper(b, "frem", type, op->getOperands());
  if (auto compare = dyn_cast<CompareOp>(op)) {
    Predicate predicate = compare.getPredicate();
    if (isFloatLike(compare.getLhs().getType()) && predicate <= Predicate::NE &&
        isSameNumber(compare.getLhs(), compare.getRhs())) {
      Value isNan = callHelper(b, "is_nan", type, compare.getLhs());
      return predicate == Predicate::NE ? isNan : b.bitNot(isNan);
    }
  }
  if (isa<SelectOp>(op) && isa<VectorType>(op->getOperand(0).getType()))
    return byComponent(
        [&](ValueRange x) { return b.select(x[0], x[1], x[2]); });
  if (!isa<VectorType>(type) || !isBoolLike(type))
    return nullptr;
  if (isa<AndOp>(op))
    return byComponent([&](ValueRange x) { return b.bitAnd(x[0], x[1]); });
  if (isa<OrOp>(op))
    return byComponent([&](ValueRange x) { return b.bitOr(x[0], x[1]); });
  return nullptr;
}

namespace {
struct LowerIntrinsics : sksl::impl::LowerIntrinsicsPassBase<LowerIntrinsics> {
  void runOnOperation() override {
    bool is300 = isVersion300(getOperation());
    forEachOp(getOperation(), [&](Operation *op) {
      if (isa<PrintfOp>(op))
        return op->erase();
      SmallVector<Value, 2> values = IntrinsicLowering(op, is300).lower();
      if (!values.empty())
        replaceOp(op, values);
    });
  }
};
} // namespace
