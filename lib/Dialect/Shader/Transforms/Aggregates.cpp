//===- Aggregates.cpp - Building and copying by parts ---------------------===//

#include "ShaderDialect/Dialect/Shader/Transforms/Aggregates.h"

using namespace mlir;
using namespace mlir::shader;

bool shader::isShort(ArrayType array) {
  constexpr uint64_t kMaxCopies = 4;
  Type element = array.getElementType();
  // A struct around one member costs no more than the member.
  while (isa<StructType>(element) && getPartCount(element) == 1)
    element = getPartType(element, 0);
  return array.getCount() && array.getCount() <= kMaxCopies &&
         !isa<ArrayType, StructType>(element);
}

uint64_t shader::countScalars(Type type, uint64_t limit) {
  if (auto record = dyn_cast<StructType>(type)) {
    // Stopping at the limit bounds the work on types that share their parts.
    uint64_t sum = 0;
    for (const StructMember &member : record.getMembers())
      if ((sum = llvm::SaturatingAdd(sum, countScalars(member.type, limit))) >
          limit)
        break;
    return std::max<uint64_t>(sum, 1);
  }
  if (isa<ArrayType, MatrixType>(type))
    return llvm::SaturatingMultiply<uint64_t>(
        std::max(getPartCount(type), 1u),
        countScalars(getPartType(type, 0), limit));
  return isa<ImageType, SampledImageType>(type) ? 2 : getWidth(type);
}

unsigned shader::countLeaves(Type type, unsigned limit) {
  if (isScalarOrVector(type))
    return 1;
  if (!getPartCount(type))
    return limit;
  unsigned sum = 0;
  for (unsigned index = 0; index < getPartCount(type) && sum < limit; ++index)
    sum += countLeaves(getPartType(type, index), limit);
  return sum;
}

Value shader::buildParts(ShaderBuilder &b, Type type,
                         function_ref<Value(unsigned)> makePart) {
  return b.construct(
      type, llvm::map_to_vector(llvm::seq(getPartCount(type)), makePart));
}

bool shader::holdsArray(Type type) {
  auto record = dyn_cast<StructType>(type);
  if (!record)
    return isa<ArrayType>(type);
  // A struct can have thousands of members, and be asked about at every op.
  auto answer = intern(type.getAsOpaquePointer(), 0, [&] {
    return Attribute(BoolAttr::get(
        type.getContext(),
        llvm::any_of(record.getMembers(), [](const StructMember &member) {
          return holdsArray(member.type);
        })));
  });
  return cast<BoolAttr>(answer).getValue();
}

void shader::storeInParts(ShaderBuilder &b, Value target, Attribute value,
                          function_ref<bool(Attribute, Type)> isSplit,
                          bool isCounted) {
  Type type = getPointee(target);
  if (!isSplit(value, type))
    return b.store(target, b.constant(type, value));
  if (auto array = dyn_cast<ArrayType>(type); array && isa<UnitAttr>(value)) {
    auto clear = [&](Value index) {
      storeInParts(b, b.element(target, index),
                   getZeroAttr(array.getElementType()), isSplit, isCounted);
    };
    return isCounted ? b.repeat(getPartCount(type), "i", clear)
                     : b.forEach(b.length(array), clear);
  }
  for (unsigned index : llvm::seq(getPartCount(type)))
    storeInParts(b, b.part(target, index), getConstantPart(value, type, index),
                 isSplit, isCounted);
}

void shader::copyPlace(ShaderBuilder &b, Value target, Value source) {
  Type type = getPointee(target);
  if (type == getPointee(source) && !holdsArray(type))
    return b.store(target, b.load(source));
  if (isa<ArrayType>(type)) {
    b.repeat(getPartCount(type), "i", [&](Value index) {
      Value element = b.element(target, index);
      copyPlace(b, element, b.element(source, index));
    });
    return;
  }
  for (unsigned index : llvm::seq(getPartCount(type))) {
    Value member = b.part(target, index);
    copyPlace(b, member, b.part(source, index));
  }
}

Value shader::buildElements(ShaderBuilder &b, ArrayType type,
                            function_ref<Value(Value)> makeElement) {
  Value result = b.var(type);
  b.forEach(b.length(type), [&](Value index) {
    Value element = makeElement(index);
    b.store(b.element(result, index), element);
  });
  return b.load(result);
}

Value shader::mapParts(ShaderBuilder &b, Value value, Type type, bool inLoop,
                       function_ref<Value(Value, Type)> convert) {
  if (!inLoop)
    return buildParts(b, type, [&](unsigned index) {
      return convert(b.extract(value, index), getPartType(type, index));
    });
  Value source = b.var(value.getType(), value);
  return buildElements(b, cast<ArrayType>(type), [&](Value index) {
    return convert(b.load(b.element(source, index)), getPartType(type, 0));
  });
}

Value shader::convertParts(ShaderBuilder &b, Value value, Type type) {
  if (value.getType() == type)
    return value;
  if (isScalarOrVector(type))
    return b.convert(value, type);
  if (auto constant = value.getDefiningOp<ConstantOp>();
      constant && isa<UnitAttr>(constant.getValue()))
    return b.zero(type);
  auto array = dyn_cast<ArrayType>(type);
  return mapParts(
      b, value, type, array && !isShort(array),
      [&](Value part, Type to) { return convertParts(b, part, to); });
}
