//===- Fold.cpp - Results that need no new op -----------------------------===//

#include "Fold.h"
#include "ShaderDialect/Support/Intern.h"

using namespace mlir;
using namespace mlir::shader;

OpFoldResult ConstantOp::fold(FoldAdaptor) { return getValue(); }

Operation *ShaderDialect::materializeConstant(OpBuilder &builder,
                                              Attribute value, Type type,
                                              Location loc) {
  return ConstantOp::create(builder, loc, type, value);
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

using Number = std::optional<int64_t>;

Number shader::getSmallInteger(Attribute constant) {
  auto integer = dyn_cast_or_null<IntegerAttr>(constant);
  if (!integer || !isSmallInteger(integer.getType()))
    return std::nullopt;
  return integer.getType().isSignedInteger()
             ? integer.getValue().getSExtValue()
             : integer.getValue().getZExtValue();
}

/// Computes with scalar integers of at most 32 bits, each extended by its sign,
/// and wraps the result.
static Attribute foldIntegers(Type type, ArrayRef<Attribute> operands,
                              function_ref<Number(int64_t, int64_t)> compute) {
  Number x = getSmallInteger(operands.front()),
         y = getSmallInteger(operands.back());
  Number result =
      x && y && isSmallInteger(type) ? compute(*x, *y) : std::nullopt;
  return result ? internNumber(type, *result) : nullptr;
}

#define FOLD(Op, formula)                                                      \
  OpFoldResult Op::fold(FoldAdaptor adaptor) {                                 \
    return foldIntegers(                                                       \
        getType(), adaptor.getOperands(),                                      \
        [](int64_t x, [[maybe_unused]] int64_t y) { return formula; });        \
  }
FOLD(AddOp, x + y)
FOLD(SubOp, x - y)
FOLD(MulOp, uint64_t(x) * uint64_t(y))
FOLD(DivOp, y ? Number(x / y) : Number())
FOLD(RemOp, y ? Number(x % y) : Number())
FOLD(ModOp, y ? Number((x % y + y) % y) : Number())
FOLD(AndOp, (x & y))
FOLD(OrOp, x | y)
FOLD(XorOp, x ^ y)
FOLD(ShlOp, uint64_t(x) << (y & 31))
FOLD(ShrOp, x >> (y & 31))
FOLD(NegOp, -x)
#undef FOLD

OpFoldResult NotOp::fold(FoldAdaptor adaptor) {
  if (Attribute result = foldIntegers(getType(), adaptor.getOperands(),
                                      [](int64_t x, int64_t) { return ~x; }))
    return result;
  auto inner = getOperand().getDefiningOp<NotOp>();
  return inner ? inner.getOperand() : OpFoldResult();
}

OpFoldResult CompareOp::fold(FoldAdaptor adaptor) {
  return foldIntegers(getType(), adaptor.getOperands(),
                      [&](int64_t x, int64_t y) {
                        switch (getPredicate()) {
                        case Predicate::EQ:
                          return x == y;
                        case Predicate::NE:
                          return x != y;
                        case Predicate::LT:
                          return x < y;
                        case Predicate::LE:
                          return x <= y;
                        case Predicate::GT:
                          return x > y;
                        case Predicate::GE:
                          return x >= y;
                        }
                        llvm_unreachable("all predicates are handled");
                      });
}

OpFoldResult SelectOp::fold(FoldAdaptor adaptor) {
  Number condition = getSmallInteger(adaptor.getCondition());
  if (!condition)
    return {};
  return *condition ? getTrueValue() : getFalseValue();
}

Value shader::getTransposed(Value value) {
  auto intrinsic = value.getDefiningOp<IntrinsicOp>();
  if (!intrinsic || intrinsic.getKind() != Intrinsic::Transpose)
    return {};
  return intrinsic.getOperand(0);
}

LogicalResult IntrinsicOp::fold(FoldAdaptor,
                                SmallVectorImpl<OpFoldResult> &results) {
  Value original = getKind() == Intrinsic::Transpose
                       ? getTransposed(getOperand(0))
                       : Value();
  if (original)
    results.push_back(original);
  return success(original != nullptr);
}

//===----------------------------------------------------------------------===//
// Casts
//===----------------------------------------------------------------------===//

Value shader::getReinterpreted(Value value) {
  Operation *op = value.getDefiningOp();
  if (!isa_and_nonnull<BitcastOp, ConvertOp>(op))
    return {};
  Value source = op->getOperand(0);
  Type from = source.getType(), to = value.getType();
  bool keepsBits =
      isa<BitcastOp>(op)
          ? isNumericLike(from)
          : isIntegerLike(to) && from == withSign(to, !isSignedLike(to));
  return keepsBits ? source : Value();
}

OpFoldResult BitcastOp::fold(FoldAdaptor adaptor) {
  Value original = isNumericLike(getOperand().getType())
                       ? getReinterpreted(getOperand())
                       : Value();
  if (original && original.getType() == getType())
    return original;
  if (getOperand().getType() == getType())
    return getOperand();
  return foldIntegers(getType(), adaptor.getOperands(),
                      [](int64_t x, int64_t) { return x; });
}

OpFoldResult ConvertOp::fold(FoldAdaptor adaptor) {
  if (getOperand().getType() == getType())
    return getOperand();
  // Two changes of sign alone cancel.
  Value original = getReinterpreted(getOperand());
  if (original && original.getType() == getType() && getReinterpreted(*this))
    return original;
  return foldIntegers(
      getType(), adaptor.getOperands(),
      [&](int64_t x, int64_t) { return isBoolLike(getType()) ? x != 0 : x; });
}

OpFoldResult RelayoutOp::fold(FoldAdaptor) {
  return getOperand().getType() == getType() ? getOperand() : OpFoldResult();
}

//===----------------------------------------------------------------------===//
// Composites
//===----------------------------------------------------------------------===//

std::pair<Value, unsigned> shader::findComponent(ConstructOp vector,
                                                 unsigned index) {
  for (Value part : vector.getParts()) {
    if (index < getWidth(part.getType()))
      return {part, index};
    index -= getWidth(part.getType());
  }
  // It is a splat.
  return {vector.getOperand(0), 0};
}

OpFoldResult ConstructOp::fold(FoldAdaptor) {
  bool isCopy =
      isa<VectorType>(getType()) && getOperand(0).getType() == getType();
  return isCopy ? getOperand(0) : OpFoldResult();
}

OpFoldResult ExtractOp::fold(FoldAdaptor) {
  Value composite = getComposite();
  if (auto insert = composite.getDefiningOp<InsertOp>();
      insert && insert.getIndex() == getIndex())
    return insert.getPart();
  auto construct = composite.getDefiningOp<ConstructOp>();
  if (!construct)
    return {};
  if (isa<CooperativeMatrixType>(construct.getType()))
    return construct.getOperand(0);
  Value part = isa<VectorType>(construct.getType())
                   ? findComponent(construct, getIndex()).first
                   : construct.getOperand(getIndex());
  return part.getType() == getType() ? part : OpFoldResult();
}

OpFoldResult SwizzleOp::fold(FoldAdaptor) {
  bool isCopy = llvm::equal(
      getComponents(), llvm::seq<int32_t>(getWidth(getVector().getType())));
  return isCopy ? getVector() : OpFoldResult();
}

OpFoldResult ImageOfOp::fold(FoldAdaptor) {
  auto combine = getPair().getDefiningOp<CombineOp>();
  return combine ? combine.getImage() : OpFoldResult();
}
