//===- Matrices.cpp - Cooperative matrices --------------------------------===//

#include "Exporter.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::spirv_export;

Id Exporter::writeMatrixType(CooperativeMatrixType type) {
  auto getExtent = [&](Attribute extent) {
    auto symbol = dyn_cast<FlatSymbolRefAttr>(extent);
    if (!symbol)
      return getUInt(cast<IntegerAttr>(extent).getInt());
    auto constant = symbols.lookup<SpecConstantOp>(symbol.getAttr());
    if (constant && !constant.getType().isUnsignedInteger(32))
      return fail("the side '" + symbol.getValue() +
                  "' of a cooperative matrix must be a ui32 constant");
    return getSpecConstant(symbol);
  };
  if (type.getElementType().isBF16())
    require(Capability::BFloat16CooperativeMatrixKHR);
  return intern(OpTypeCooperativeMatrixKHR, 0,
                {getType(type.getElementType()), getUInt(word(Scope::Subgroup)),
                 getExtent(type.getRows()), getExtent(type.getColumns()),
                 getUInt(word(type.getUse()))});
}

void Exporter::appendPlacement(Words &operands, Value pointer, Value layout,
                               Value stride) {
  if (!isConstant(layout))
    fail("the layout of a cooperative matrix must be a constant");
  operands.push_back(getUnsigned(layout, uintType));
  // After an untyped pointer, the stride counts bytes.
  Type unit = getPointee(pointer);
  unsigned bytes = getScalarBits(unit) / 8 * getWidth(unit);
  operands.push_back(untypedSpaces.contains(getSpace(pointer)) && bytes > 1
                         ? emit(OpIMul, uintType,
                                {getUnsigned(stride, uintType), getUInt(bytes)})
                         : getId(stride));
}

Id Exporter::visit(MatrixLoadOp op) {
  Words operands = {getId(op.getPointer())};
  appendPlacement(operands, op.getPointer(), op.getLayout(), op.getStride());
  operands.append(getMemoryOperands(op.getPointer(), op.getIsVolatile(),
                                    op.getAlignment(), /*isStore=*/false));
  return emit(OpCooperativeMatrixLoadKHR, op.getType(), operands);
}

Id Exporter::visit(MatrixStoreOp op) {
  Words operands = {getId(op.getPointer()), getId(op.getMatrix())};
  appendPlacement(operands, op.getPointer(), op.getLayout(), op.getStride());
  operands.append(getMemoryOperands(op.getPointer(), op.getIsVolatile(),
                                    op.getAlignment(), /*isStore=*/true));
  emitVoid(OpCooperativeMatrixStoreKHR, operands);
  return 0;
}

Id Exporter::visit(MatrixMulAddOp op) {
  using Mask = spv::CooperativeMatrixOperandsMask;
  const std::pair<Value, Mask> signs[] = {
      {op.getA(), Mask::MatrixASignedComponentsKHR},
      {op.getB(), Mask::MatrixBSignedComponentsKHR},
      {op.getC(), Mask::MatrixCSignedComponentsKHR},
      {op.getResult(), Mask::MatrixResultSignedComponentsKHR}};
  uint32_t mask =
      op.getSaturating() ? word(Mask::SaturatingAccumulationKHR) : 0;
  for (auto [matrix, bit] : signs)
    if (isSignedLike(getPartType(matrix.getType(), 0)))
      mask |= word(bit);
  Words operands = getIds(op->getOperands());
  if (mask)
    operands.push_back(mask);
  return emit(OpCooperativeMatrixMulAddKHR, op.getType(), operands);
}

static spv::Op getOpcode(ElementwiseOp op) {
  Type element = op.getType().getElementType();
  bool isFloat = isa<FloatType>(element);
  switch (op.getKind()) {
  case Elementwise::Neg:
    return isFloat ? OpFNegate : OpSNegate;
  case Elementwise::Convert:
    return getConversion(getPartType(op.getOperand(0).getType(), 0), element);
  case Elementwise::Bitcast:
    return OpBitcast;
  case Elementwise::Add:
    return isFloat ? OpFAdd : OpIAdd;
  case Elementwise::Sub:
    return isFloat ? OpFSub : OpISub;
  case Elementwise::Mul:
    if (op.getOperand(1).getType() == element)
      return OpMatrixTimesScalar;
    return isFloat ? OpFMul : OpIMul;
  case Elementwise::Div:
    return isFloat ? OpFDiv : isSignedLike(element) ? OpSDiv : OpUDiv;
  }
  llvm_unreachable("all kinds are handled");
}

Id Exporter::visit(ElementwiseOp op) {
  return emit(getOpcode(op), op.getType(), getIds(op.getArguments()));
}

Id Exporter::visit(MatrixLengthOp op) {
  return emit(OpCooperativeMatrixLengthKHR, op.getType(),
              getType(op.getMatrix()));
}
