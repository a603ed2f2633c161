//===- LowerIntrinsics.cpp - Replace the functions SkSL lacks -------------===//
//
// Most are a row that names a helper. What is left is in Skia's library under
// the name that the printer knows.
//
//===----------------------------------------------------------------------===//

#include "Lowering.h"
#include "ShaderDialect/Dialect/Shader/Transforms/PatternWalk.h"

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

static Rewritten lower(ShaderBuilder &b, IntrinsicOp op) {
  if (!op->getNumOperands() || !op->getNumResults())
    return {};
  Value x = op->getOperand(0), y = op->getOperands().back();
  Type type = op->getResult(0).getType();
  Intrinsic kind = op.getKind();
  bool is300 = isVersion300(op);
  StringRef helper = chooseHelper(kReplacements, kind, x.getType(), is300);
  if (helper.empty() && isIntegerLike(type))
    helper = chooseHelper(kIntegerReplacements, kind, type, is300);
  if (!helper.empty())
    return callHelper(b, helper, type, op->getOperands());

  switch (kind) {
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

static Value lower(ShaderBuilder &b, BitcastOp op) {
  Value x = op.getOperand();
  Type type = op.getType();
  bool fromFloat = isFloatLike(x.getType());
  if (fromFloat == isFloatLike(type))
    return nullptr;
  if (!isVersion300(op))
    return callHelper(b, fromFloat ? "float_to_bits" : "bits_to_float", type,
                      x);
  StringRef name = isSignedLike(type)          ? "floatBitsToInt"
                   : fromFloat                 ? "floatBitsToUint"
                   : isSignedLike(x.getType()) ? "intBitsToFloat"
                                               : "uintBitsToFloat";
  return syntax::call(b, name, type, x).getResult();
}

static Value lower(ShaderBuilder &b, RemOp op) {
  return isFloatLike(op.getType())
             ? callHelper(b, "frem", op.getType(), op->getOperands())
             : nullptr;
}

/// Whether `a` and `b` are one value, or two reads in a row of one place.
static bool isSameNumber(Value a, Value b) {
  auto first = a.getDefiningOp<LoadOp>(), second = b.getDefiningOp<LoadOp>();
  return a == b || (first && second && first->getNextNode() == second &&
                    first.getPointer() == second.getPointer());
}

static Value lower(ShaderBuilder &b, CompareOp op) {
  if (!isFloatLike(op.getLhs().getType()) ||
      op.getPredicate() > Predicate::NE ||
      !isSameNumber(op.getLhs(), op.getRhs()))
    return nullptr;
  Value isNan = callHelper(b, "is_nan", op.getType(), op.getLhs());
  return op.getPredicate() == Predicate::NE ? isNan : b.bitNot(isNan);
}

static Rewritten lower(ShaderBuilder &, PrintfOp) {
  return Rewritten::erased();
}

void sksl::populateIntrinsicPatterns(RewritePatternSet &patterns) {
  addRule<IntrinsicOp, BitcastOp, RemOp, CompareOp, PrintfOp>(
      patterns, [](ShaderBuilder &b, auto op) { return lower(b, op); });
}

namespace {
struct LowerIntrinsics
    : PatternPass<sksl::impl::LowerIntrinsicsPassBase<LowerIntrinsics>,
                  populateIntrinsicPatterns> {};
} // namespace
