//===- MatrixRules.cpp - Cooperative matrices -----------------------------===//

#include "Rules.h"

using namespace mlir;
using namespace mlir::shader;
using namespace mlir::shader::from_spirv;

using Result = FailureOr<Value>;

static Type inDomain(CooperativeMatrixType matrix, Domain domain) {
  return matrix.withElement(
      from_spirv::inDomain(matrix.getElementType(), domain));
}

/// `value` with the sign of `type`, be they scalars or matrices.
static Value resign(ShaderBuilder &b, Value value, Type type) {
  auto own = dyn_cast<CooperativeMatrixType>(value.getType());
  Type element = getPartType(type, 0);
  if (!own)
    return coerce(b, value, element);
  if (own.getElementType() == element || !element.isInteger() ||
      !own.getElementType().isInteger())
    return value;
  return ElementwiseOp::create(
      b, own.withElement(withSign(own.getElementType(), isSignedLike(element))),
      Elementwise::Bitcast, value);
}

static Value inDomain(ShaderBuilder &b, Value matrix, Domain domain) {
  return resign(
      b, matrix,
      inDomain(cast<CooperativeMatrixType>(matrix.getType()), domain));
}

template <Elementwise kind, Domain domain>
static Result lowerEach(ShaderBuilder &b, const Instruction &in) {
  Type type = inDomain(cast<CooperativeMatrixType>(in.type), domain);
  if (!isInDomain(getPartType(type, 0), domain))
    return in.error() << "does not apply to " << in.type;
  auto operands = llvm::map_to_vector<2>(
      in.operands, [&](Value value) { return resign(b, value, type); });
  return resign(b, ElementwiseOp::create(b, type, kind, operands), in.type);
}

template <Domain from, Domain to>
static Result lowerConvert(ShaderBuilder &b, const Instruction &in) {
  Value source = inDomain(b, in[0], from);
  Type type = inDomain(cast<CooperativeMatrixType>(in.type), to);
  return resign(b, ElementwiseOp::create(b, type, Elementwise::Convert, source),
                in.type);
}

const Rule *from_spirv::findElementwiseRule(grammar::Opcode opcode) {
  using enum Domain;
  using enum Elementwise;
  using enum spv::Op;
  static constexpr Rule kRules[] = {
      {OpFNegate, lowerEach<Neg, Float>, "c"},
      {OpSNegate, lowerEach<Neg, Integer>, "c"},
      {OpFAdd, lowerEach<Add, Float>, "c"},
      {OpIAdd, lowerEach<Add, Integer>, "c"},
      {OpFSub, lowerEach<Sub, Float>, "c"},
      {OpISub, lowerEach<Sub, Integer>, "c"},
      {OpFMul, lowerEach<Mul, Float>, "c"},
      {OpIMul, lowerEach<Mul, Integer>, "c"},
      {OpFDiv, lowerEach<Div, Float>, "c"},
      {OpSDiv, lowerEach<Div, Signed>, "c"},
      {OpUDiv, lowerEach<Div, Unsigned>, "c"},
      {OpMatrixTimesScalar, lowerEach<Mul, Any>, "ccn"},
      {OpBitcast,
       [](ShaderBuilder &b, const Instruction &in) -> Result {
         return Value(ElementwiseOp::create(b, in.type, Bitcast, in[0]));
       },
       "c"},
      {OpConvertFToU, lowerConvert<Float, Unsigned>, "c"},
      {OpConvertFToS, lowerConvert<Float, Signed>, "c"},
      {OpConvertSToF, lowerConvert<Signed, Float>, "c"},
      {OpConvertUToF, lowerConvert<Unsigned, Float>, "c"},
      {OpUConvert, lowerConvert<Unsigned, Unsigned>, "c"},
      {OpSConvert, lowerConvert<Signed, Integer>, "c"},
      {OpFConvert, lowerConvert<Float, Float>, "c"},
  };
  const Rule *rule = llvm::find_if(
      kRules, [&](const Rule &each) { return each.opcode == opcode; });
  return rule == std::end(kRules) ? nullptr : rule;
}

static Result lowerAccess(ShaderBuilder &b, const Instruction &in) {
  unsigned layout = in.type ? 1 : 2;
  if (in.operands.size() != layout + 2)
    return in.error() << "expected a stride";
  ArrayRef<int32_t> literals = in.literals;
  Access access(literals);
  if (!in.type) {
    access.applyTo(in.converter, MatrixStoreOp::create(b, in[0], in[1], in[3],
                                                       in[2], false, nullptr));
    return Value();
  }
  auto load =
      MatrixLoadOp::create(b, in.type, in[0], in[2], in[1], false, nullptr);
  access.applyTo(in.converter, load);
  return Value(load);
}

/// The signs are those of the mask, whatever the types say.
static Result lowerMulAdd(ShaderBuilder &b, const Instruction &in) {
  using Mask = spv::CooperativeMatrixOperandsMask;
  auto has = [&](Mask bit) {
    return !in.literals.empty() && in.literals[0] & uint32_t(bit);
  };
  auto getDomain = [&](Mask bit) {
    return has(bit) ? Domain::Signed : Domain::Unsigned;
  };
  Value left = inDomain(b, in[0], getDomain(Mask::MatrixASignedComponentsKHR));
  Value right = inDomain(b, in[1], getDomain(Mask::MatrixBSignedComponentsKHR));
  Value addend =
      inDomain(b, in[2], getDomain(Mask::MatrixCSignedComponentsKHR));
  Type type = inDomain(cast<CooperativeMatrixType>(in.type),
                       getDomain(Mask::MatrixResultSignedComponentsKHR));
  return resign(b,
                MatrixMulAddOp::create(b, type, left, right, addend,
                                       has(Mask::SaturatingAccumulationKHR)),
                in.type);
}

static Result lowerLength(ShaderBuilder &b, const Instruction &in) {
  Type type = in[0].getType();
  auto matrix = dyn_cast<CooperativeMatrixType>(type);
  if (!matrix)
    return in.error() << type << " is not a cooperative matrix";
  return b.convert(MatrixLengthOp::create(b, b.getUIntType(), matrix), in.type);
}

ArrayRef<Rule> from_spirv::getMatrixRules() {
  using enum spv::Op;
  static constexpr Rule kRules[] = {
      {OpCooperativeMatrixLoadKHR, lowerAccess, "cpx"},
      {OpCooperativeMatrixStoreKHR, lowerAccess, ".pcx"},
      {OpCooperativeMatrixMulAddKHR, lowerMulAdd, "c"},
      {OpCooperativeMatrixLengthKHR, lowerLength, "x."},
  };
  return kRules;
}
