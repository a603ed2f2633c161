//===- ValueOps.cpp - Constants, arithmetic and composites ----------------===//

#include "ShaderDialect/Dialect/Shader/ShaderOps.h"

using namespace mlir;
using namespace mlir::shader;

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

static bool isConstantOf(Attribute value, Type type) {
  if (isScalarOrVector(type))
    return isa<IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr>(value) &&
           cast<TypedAttr>(value).getType() == type;
  if (isa<UnitAttr>(value))
    return !isHandle(type);
  auto parts = dyn_cast<ArrayAttr>(value);
  if (parts && isa<CooperativeMatrixType>(type))
    return parts.size() == 1 && isConstantOf(parts[0], getPartType(type, 0));
  if (!parts || !isa<MatrixType, ArrayType, StructType>(type) ||
      parts.size() != getPartCount(type) ||
      (parts.empty() && isa<ArrayType>(type)))
    return false;
  return llvm::all_of(llvm::enumerate(parts), [&](auto part) {
    return isConstantOf(part.value(), getPartType(type, part.index()));
  });
}

LogicalResult shader::detail::verifyConstant(Operation *op, Attribute value,
                                             Type type) {
  if (isConstantOf(value, type))
    return success();
  return op->emitOpError() << value << " is not a constant of type " << type;
}

LogicalResult ConstantOp::verify() {
  return detail::verifyConstant(*this, getValue(), getType());
}

Attribute shader::getZeroAttr(Type type) {
  Builder builder(type.getContext());
  if (!isScalarOrVector(type))
    return builder.getUnitAttr();
  return builder.getZeroAttr(type);
}

Attribute shader::getConstantPart(Attribute value, Type type, unsigned index) {
  if (auto parts = dyn_cast<ArrayAttr>(value))
    return parts[isa<CooperativeMatrixType>(type) ? 0 : index];
  if (auto vector = dyn_cast<DenseElementsAttr>(value))
    return intern(vector.getAsOpaquePointer(), index,
                  [&] { return vector.getValues<Attribute>()[index]; });
  return getZeroAttr(getPartType(type, index));
}

std::optional<int64_t> shader::getConstantInt(Value value) {
  auto constant = value.getDefiningOp<ConstantOp>();
  if (!constant)
    return std::nullopt;
  APInt bits;
  if (auto scalar = dyn_cast<IntegerAttr>(constant.getValue()))
    bits = scalar.getValue();
  else if (auto vector = dyn_cast<DenseIntElementsAttr>(constant.getValue());
           vector && vector.isSplat())
    bits = vector.getSplatValue<APInt>();
  else
    return std::nullopt;
  return isSignedLike(value.getType()) ? bits.getSExtValue()
                                       : bits.getZExtValue();
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

LogicalResult shader::detail::verifySameWidth(Operation *op, Value a, Value b) {
  if (getWidth(a.getType()) == getWidth(b.getType()))
    return success();
  return op->emitOpError() << a.getType() << " and " << b.getType()
                           << " differ in their number of components";
}

/// The type of a product, or null if there is none.
static Type inferProduct(Type lhs, Type rhs) {
  auto left = dyn_cast<MatrixType>(lhs), right = dyn_cast<MatrixType>(rhs);
  if (!left && !(isa<VectorType>(lhs) && isFloatLike(lhs)))
    return {};
  Type scalar = left ? left.getElementType() : getScalarType(lhs);
  if (rhs == scalar)
    return lhs;
  Type row = left ? internVector(scalar, left.getColumns()) : lhs;
  if (!right)
    return left && rhs == row ? left.getColumnType() : Type();
  if (right.getColumnType() != row)
    return {};
  if (left)
    return MatrixType::get(right.getColumns(), left.getRows(), scalar);
  return internVector(scalar, right.getColumns());
}

LogicalResult ProductOp::verify() {
  if (getType() == inferProduct(getLhs().getType(), getRhs().getType()))
    return success();
  return emitOpError() << getLhs().getType() << " times " << getRhs().getType()
                       << " is not " << getType();
}

LogicalResult CompareOp::verify() {
  if (isBFloatLike(getLhs().getType()))
    return emitOpError("cannot compare bf16");
  if (!isEquality(getPredicate()) && !isNumericLike(getLhs().getType()))
    return emitOpError() << getLhs().getType() << " has no order";
  return success();
}

LogicalResult SelectOp::verify() {
  if (!isa<VectorType>(getCondition().getType()))
    return success();
  return detail::verifySameWidth(*this, getCondition(), getResult());
}

//===----------------------------------------------------------------------===//
// Casts
//===----------------------------------------------------------------------===//

static LogicalResult verifyCast(Operation *op, bool (*allows)(Type, Type)) {
  Type from = op->getOperand(0).getType(), to = op->getResult(0).getType();
  if (allows(from, to))
    return success();
  return op->emitOpError() << "cannot turn " << from << " into " << to;
}

LogicalResult ConvertOp::verify() {
  return verifyCast(*this, [](Type from, Type to) {
    if (isBFloatLike(from) != isBFloatLike(to) &&
        !getScalarType(isBFloatLike(from) ? to : from).isF32())
      return false;
    return isScalarOrVector(from) && isScalarOrVector(to) &&
           getWidth(from) == getWidth(to);
  });
}

/// The size of a type that `bitcast` takes, else 0.
static unsigned getCastBits(Type type) {
  if (auto pointer = dyn_cast<PointerType>(type))
    return pointer.getSpace() == Space::Physical ? 64 : 0;
  return isScalarOrVector(type) && !isBoolLike(type)
             ? getScalarBits(type) * getWidth(type)
             : 0;
}

LogicalResult BitcastOp::verify() {
  return verifyCast(*this, [](Type from, Type to) {
    if (isa<PointerType>(from) && isa<PointerType>(to))
      return cast<PointerType>(from).getSpace() ==
             cast<PointerType>(to).getSpace();
    return getCastBits(from) && getCastBits(from) == getCastBits(to);
  });
}

static bool matchesLogically(Type a, Type b) {
  if (a == b)
    return true;
  if (a.getTypeID() != b.getTypeID() || getPartCount(a) != getPartCount(b))
    return false;
  if (auto array = dyn_cast<ArrayType>(a))
    return !array.isRuntime() &&
           array.getCountSymbol() == cast<ArrayType>(b).getCountSymbol() &&
           matchesLogically(getPartType(a, 0), getPartType(b, 0));
  return isa<StructType>(a) &&
         llvm::all_of(llvm::seq(getPartCount(a)), [&](unsigned i) {
           return matchesLogically(getPartType(a, i), getPartType(b, i));
         });
}

LogicalResult RelayoutOp::verify() {
  return verifyCast(*this, matchesLogically);
}

//===----------------------------------------------------------------------===//
// Composites
//===----------------------------------------------------------------------===//

static LogicalResult verifyPart(Operation *op, Type composite, unsigned index,
                                Type part) {
  if (getPartType(composite, index) == part)
    return success();
  return op->emitOpError() << "part " << index << " of " << composite
                           << " is not " << part;
}

LogicalResult ConstructOp::verify() {
  Type type = getType();
  if (isa<CooperativeMatrixType>(type))
    return getNumOperands() == 1
               ? verifyPart(*this, type, 0, getOperand(0).getType())
               : emitOpError("fills a cooperative matrix with one scalar");
  unsigned count = 0;
  if (isa<VectorType>(type)) {
    for (Type part : getOperandTypes()) {
      if (getScalarType(part) != getScalarType(type))
        return emitOpError() << part << " cannot be a part of " << type;
      count += getWidth(part);
    }
    if (count == 1)
      return success();
  } else {
    if (!isa<StructType>(type) && !getPartCount(type))
      return emitOpError() << "cannot build " << type;
    for (Type part : getOperandTypes())
      if (failed(verifyPart(*this, type, count++, part)))
        return failure();
  }
  if (count != getPartCount(type))
    return emitOpError() << "expected " << getPartCount(type)
                         << " parts, found " << count;
  return success();
}

void ExtractOp::build(OpBuilder &builder, OperationState &state,
                      Value composite, uint32_t index) {
  build(builder, state, getPartType(composite.getType(), index), composite,
        index);
}

LogicalResult ExtractOp::verify() {
  return verifyPart(*this, getComposite().getType(), getIndex(), getType());
}

LogicalResult InsertOp::verify() {
  return verifyPart(*this, getType(), getIndex(), getPart().getType());
}

LogicalResult SwizzleOp::verify() {
  if (getComponents().size() != getWidth(getType()))
    return emitOpError() << "expected " << getWidth(getType())
                         << " components, found " << getComponents().size();
  for (int32_t component : getComponents())
    if (failed(verifyPart(*this, getVector().getType(), component,
                          getType().getElementType())))
      return failure();
  return success();
}
